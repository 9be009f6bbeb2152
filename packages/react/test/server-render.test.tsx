// @vitest-environment happy-dom
import { type ReactNode, StrictMode } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Client, peek } from '#client';
import {
  IfnewerProvider,
  Inspector,
  useEntry,
  useList,
  useOfflineSwitch,
  useRejected,
  useSpace,
  useStatus,
  useValue,
} from '../src/index.js';
import { createWorld } from './world.js';

function Everything({ name }: { name: string }): ReactNode {
  const space = useSpace(name);
  const facts = [
    useValue(space, 'k').status,
    useEntry(space, 'k').entry?.value ?? 'nothing',
    useList(space).entries.length,
    useRejected(space).length,
    useStatus(space).connection,
    useStatus().pending,
    useOfflineSwitch()[0],
  ];
  return <p>{facts.join(' ')}</p>;
}

function app(client: Client, name: string): ReactNode {
  return (
    <StrictMode>
      <IfnewerProvider client={client}>
        <Everything name={name} />
        <Inspector defaultOpen />
      </IfnewerProvider>
    </StrictMode>
  );
}

test('a server renders loading without I/O, and a browser that has data hydrates it with no warning', async () => {
  const complaints = [vi.spyOn(console, 'error'), vi.spyOn(console, 'warn')];
  const onRecoverableError = vi.fn();
  const [server, { client, name }] = [await createWorld(), await createWorld({ k: 'stored' })];
  const container = document.createElement('div');
  container.innerHTML = renderToString(app(server.client, name));
  const facts = (): string | undefined => container.querySelector('p')?.textContent;
  expect(facts()).toBe('loading nothing 0 0 connecting 0 false');

  const space = await client.open(name);
  await (await space.set('locked/1', 1)).outcome;
  await space.synced();
  client.disconnect();
  await space.set('other', 1);
  const root = hydrateRoot(container, app(client, name), { onRecoverableError });
  onTestFinished(() => root.unmount());

  await expect.poll(facts).toBe('ready stored 2 1 offline 1 true');
  for (const complaint of [...complaints, onRecoverableError]) expect(complaint).not.toHaveBeenCalled();
  expect(peek(server.client, name)).toBeUndefined();
  expect(server.link.bytes).toMatchObject({ up: 0, down: 0 });
});
