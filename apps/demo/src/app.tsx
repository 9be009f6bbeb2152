import { Inspector, useList } from 'ifnewer/react';
import { type ReactElement, useMemo, useState } from 'react';
import { AirportMap } from './airport-map.js';
import { AirportPanel } from './airport-panel.js';
import { Finder } from './finder.js';
import { Header } from './header.js';
import { Landings } from './landings.js';
import { Notices } from './notices.js';
import { RefusedWrites } from './refused-writes.js';
import { search } from './search.js';
import { useAirports } from './spaces.js';

export function App(): ReactElement {
  const { status, entries } = useList(useAirports());
  const [query, setQuery] = useState('');
  const [selected, setSelected] = useState('ORD');
  const matches = useMemo(() => search(entries, query), [entries, query]);
  return (
    <>
      <Header />
      <main>
        <Finder
          status={status}
          matches={matches}
          query={query}
          onQuery={setQuery}
          selected={selected}
          onSelect={setSelected}
        />
        <AirportPanel key={selected} code={selected} />
        <AirportMap airports={entries} matches={matches} selected={selected} onSelect={setSelected} />
        <Notices onSelect={setSelected} />
        <Landings />
      </main>
      <footer>
        <Inspector />
        <p>
          Airports: <code>airports.csv</code> from{' '}
          <a href="https://github.com/vega/vega-datasets">vega-datasets</a>, which credits the US Federal
          Aviation Administration. Not for navigation.
        </p>
      </footer>
      <RefusedWrites />
    </>
  );
}
