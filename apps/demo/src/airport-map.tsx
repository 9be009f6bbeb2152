import { geoAlbersUsa } from 'd3-geo';
import type { Entry } from 'ifnewer';
import { useList } from 'ifnewer/react';
import { type MouseEvent, type ReactElement, useMemo } from 'react';
import type { Airport } from '../shared/model.js';
import { useCrew } from './spaces.js';

const project = geoAlbersUsa();
const VIEW_BOX = '60 -10 820 520';
const CLICK_REACH = 20;

type Point = [x: number, y: number];
type Places = ReadonlyMap<string, Point>;

interface MapProps {
  airports: readonly Entry<Airport>[];
  matches: readonly Entry<Airport>[];
  selected: string;
  onSelect(code: string): void;
}

/** The projection has the fifty states, and gives no point for a place outside them. */
function locate(airports: readonly Entry<Airport>[]): Places {
  const places = new Map<string, Point>();
  for (const { key, value } of airports) {
    const point = project([value.longitude, value.latitude]);
    if (point) places.set(key, point);
  }
  return places;
}

/** One path of round line ends is far cheaper than thousands of circles. */
function Dots({
  kind,
  codes,
  places,
}: {
  kind: string;
  codes: readonly string[];
  places: Places;
}): ReactElement {
  const path = codes.flatMap((code) => (places.has(code) ? `M${places.get(code)}h0` : [])).join('');
  return <path className={kind} d={path} />;
}

export function AirportMap({ airports, matches, selected, onSelect }: MapProps): ReactElement {
  const crew = useCrew();
  const claims = useList(crew, { prefix: 'claim/' }).entries;
  const notices = useList(crew, { prefix: 'notice/' }).entries;
  const places = useMemo(() => locate(airports), [airports]);
  const noted = airports.filter(({ value }) => value.note);
  const at = places.get(selected);

  function selectNearest({ clientX, clientY, currentTarget }: MouseEvent<SVGSVGElement>): void {
    const click = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    let nearest = { code: selected, distance: CLICK_REACH };
    for (const [code, [x, y]] of places) {
      const distance = Math.hypot(x - click.x, y - click.y);
      if (distance < nearest.distance) nearest = { code, distance };
    }
    onSelect(nearest.code);
  }

  return (
    <section className="card map" aria-label="Map">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the search box selects any airport by keyboard */}
      <svg viewBox={VIEW_BOX} role="img" aria-label="A dot for each airport" onClick={selectNearest}>
        <Dots kind="all" codes={[...places.keys()]} places={places} />
        <Dots
          kind={matches.length < airports.length ? 'found' : 'lit'}
          codes={matches.map(({ key }) => key)}
          places={places}
        />
        <Dots kind="notice" codes={notices.map(({ value }) => value.code)} places={places} />
        <Dots kind="claimed" codes={claims.map(({ key }) => key.slice('claim/'.length))} places={places} />
        <Dots kind="noted" codes={noted.map(({ key }) => key)} places={places} />
        {at && (
          <g transform={`translate(${at})`}>
            <circle r="11" />
            <text y="-18">{selected}</text>
          </g>
        )}
      </svg>
      <ul className="legend">
        <li className="noted">Has a note</li>
        <li className="claimed">Claimed</li>
        <li className="notice">Notice in force</li>
        <li>{airports.length - places.size} are off this map</li>
      </ul>
    </section>
  );
}
