import type { Status } from 'ifnewer/client';
import { useOfflineSwitch, useStatus } from 'ifnewer/react';
import type { ReactElement } from 'react';
import { READ_ONLY_USER, USERS } from '../shared/model.js';
import { useAirports } from './spaces.js';
import { formatCount } from './text.js';
import { user } from './user.js';

const CONNECTIONS = { online: 'Online', connecting: 'Connecting', offline: 'Offline' };

function describeSync({ progress, lastSyncedAt }: Status): string {
  if (!progress) {
    return lastSyncedAt ? `Last synced at ${new Date(lastSyncedAt).toLocaleTimeString()}` : 'Not synced yet';
  }
  const { done, received, total, keys, bytes } = progress;
  if (!done) return `Syncing: ${formatCount(received)} of ${formatCount(total)} keys`;
  const verb = received === 1 ? 'was' : 'were';
  return `${formatCount(received)} of ${formatCount(keys)} keys ${verb} newer, ${(bytes / 1000).toFixed(1)} kB`;
}

function SyncStatus(): ReactElement {
  const { connection, pending } = useStatus();
  const airports = useStatus(useAirports());
  return (
    <div className="sync" role="status" aria-label="Sync">
      <span className={`pill ${connection}`}>{CONNECTIONS[connection]}</span>
      <span className={pending > 0 ? 'pill waiting' : 'pill'}>{formatCount(pending)} pending</span>
      <span className="cost">{describeSync(airports)}</span>
    </div>
  );
}

function OfflineSwitch(): ReactElement {
  const [offline, setOffline] = useOfflineSwitch();
  return (
    <button
      type="button"
      className="switch"
      role="switch"
      aria-checked={offline}
      onClick={() => setOffline(!offline)}
    >
      Work offline
    </button>
  );
}

function UserPicker(): ReactElement {
  return (
    <nav className="users" aria-label="User">
      {USERS.map((name) => (
        <a
          key={name}
          href={`?user=${name}`}
          aria-current={name === user}
          title={name === READ_ONLY_USER ? 'May only read' : undefined}
        >
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Header(): ReactElement {
  return (
    <header>
      <h1>
        <img src="/icon.svg" alt="" width="28" height="28" />
        Field notes <small>an ifnewer demo</small>
      </h1>
      <SyncStatus />
      <OfflineSwitch />
      <UserPicker />
    </header>
  );
}
