import { useList } from 'ifnewer/react';
import { type FormEvent, type ReactElement, useEffect, useState } from 'react';
import { useCrew } from './spaces.js';

const DURATIONS = [5, 30, 120];

export function NoticeForm({ code }: { code: string }): ReactElement {
  const crew = useCrew();

  async function post(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const notice = { code, text: String(form.get('text')), seconds: Number(form.get('seconds')) };
    await crew.set(`notice/${code}/${crypto.randomUUID()}`, notice, { ttl: notice.seconds * 1000 });
  }

  return (
    <form className="post" onSubmit={post}>
      <input name="text" aria-label="Notice" required maxLength={80} defaultValue="Runway closed" />
      <select name="seconds" aria-label="Duration" defaultValue={30}>
        {DURATIONS.map((seconds) => (
          <option key={seconds} value={seconds}>
            for {seconds} s
          </option>
        ))}
      </select>
      <button type="submit">Post notice</button>
    </form>
  );
}

/** Only draws the time. The notice goes because its key expires. */
function Countdown({ expiresAt, seconds }: { expiresAt: number; seconds: number }): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 200);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(Math.max((expiresAt - now) / 1000, 0), seconds);
  return (
    <>
      <progress aria-hidden value={left} max={seconds} />
      <span role="timer">{Math.ceil(left)} s</span>
    </>
  );
}

export function Notices({ onSelect }: { onSelect(code: string): void }): ReactElement {
  const { entries } = useList(useCrew(), { prefix: 'notice/' });
  return (
    <section className="card notices" aria-label="Notices">
      <h3>Notices</h3>
      {entries.length === 0 && (
        <p className="hint">None in force. A notice expires by itself, offline too.</p>
      )}
      <ul>
        {entries.map(({ key, value, expiresAt }) => (
          <li key={key}>
            <button type="button" className="code" onClick={() => onSelect(value.code)}>
              {value.code}
            </button>
            <span>{value.text}</span>
            {expiresAt !== undefined && <Countdown expiresAt={expiresAt} seconds={value.seconds} />}
          </li>
        ))}
      </ul>
    </section>
  );
}
