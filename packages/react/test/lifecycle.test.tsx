// @vitest-environment happy-dom
import { render } from '@testing-library/react';
import { Component, type ReactNode, useEffect } from 'react';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Client, peek } from '#client';
import { IfnewerProvider, type SpaceHandle, useList, useSpace, useValue } from '../src/index.js';
import { createWorld, pageText } from './world.js';

function Shown({ name }: { name: string }): ReactNode {
  const { status, value = status } = useValue(useSpace(name), 'k');
  return value;
}

describe('in StrictMode', () => {
  test('a space stays live while mounted, and closes after', async () => {
    const { client, name, remote, show } = await createWorld({ k: 'one' });
    const { unmount } = show(<Shown name={name} />);
    await expect.poll(pageText).toBe('one');
    await remote.set('k', 'two');
    await expect.poll(pageText).toBe('two');
    unmount();
    await expect.poll(() => peek(client, name)).toBeUndefined();
  });

  test("a change of space never shows the old one's value, and closes it", async () => {
    const { client, name, show } = await createWorld({ k: 'old' });
    const { rerender } = show(<Shown name={name} />);
    await expect.poll(pageText).toBe('old');
    rerender(<Shown name={`${name}-next`} />);
    expect(pageText()).toBe('loading');
    await expect.poll(pageText).toBe('missing');
    await expect.poll(() => peek(client, name)).toBeUndefined();
  });

  test('writes made before the space has opened keep their order', async () => {
    const { name, remote, show } = await createWorld();
    function Writer(): null {
      const space = useSpace(name);
      useEffect(() => {
        for (const value of [1, 2, 3]) void space.set('k', value);
        void space.set('done', true);
      }, [space]);
      return null;
    }
    show(<Writer />);
    await expect.poll(() => remote.list()).toMatchObject([{ key: 'done' }, { key: 'k', value: 3 }]);
  });
});

test('many components cost one opening', async () => {
  const { client, name, show } = await createWorld({ k: 'x' });
  const open = vi.spyOn(client, 'open');
  show([...Array(200).keys()].map((row) => <Shown key={row} name={name} />));
  await expect.poll(pageText).toBe('x'.repeat(200));
  expect(open).toHaveBeenCalledTimes(1);
});

test('a handle still writes after its component has gone', async () => {
  const { client, name, show } = await createWorld();
  let space: SpaceHandle | undefined;
  function Leaver(): null {
    space = useSpace(name);
    return null;
  }
  const { unmount } = show(<Leaver />);
  await space?.synced();
  unmount();
  await expect.poll(() => peek(client, name)).toBeUndefined();
  const write = await space?.increment('n', 5);
  expect(await write?.outcome).toMatchObject({ ok: true, result: 5 });
  await expect.poll(() => peek(client, name)).toBeUndefined();
});

test("a change of client never shows the old one's value", async () => {
  const [first, second] = [await createWorld(), await createWorld()];
  first.client.disconnect();
  await (await first.client.open(first.name)).set('k', 'private');
  const under = (client: Client): ReactNode => (
    <IfnewerProvider client={client}>
      <Shown name={first.name} />
    </IfnewerProvider>
  );
  const { rerender } = render(under(first.client));
  await expect.poll(pageText).toBe('private');
  rerender(under(second.client));
  expect(pageText()).toBe('loading');
  await expect.poll(pageText).toBe('missing');
});

test('logging out takes the data off the screen', async () => {
  const { client, name, show } = await createWorld({ k: 'private' });
  const { rerender } = show(<Shown name={name} />);
  await expect.poll(pageText).toBe('private');
  await client.erase();
  await expect.poll(pageText).toBe('unavailable');
  rerender(<Shown key="mounted later" name={name} />);
  await expect.poll(pageText).toBe('unavailable');
});

test('after forget, a space is unavailable until a component asks for it anew', async () => {
  const { client, name, show } = await createWorld({ k: 'kept' });
  const { rerender } = show(<Shown name={name} />);
  await expect.poll(pageText).toBe('kept');
  await (await client.open(name)).forget();
  await expect.poll(pageText).toBe('unavailable');
  rerender(<Shown key="mounted later" name={name} />);
  await expect.poll(pageText).toBe('kept');
});

describe('a mistake reaches the error boundary', () => {
  type Caught = { error?: Error & { code: string } };

  class Boundary extends Component<{ children: ReactNode }, Caught> {
    override state: Caught = {};
    static getDerivedStateFromError = (error: Error): object => ({ error });
    override render(): ReactNode {
      const { error } = this.state;
      return error ? `${error.code}: ${error.message}` : this.props.children;
    }
  }

  function Misuse({ hook }: { hook(): unknown }): null {
    hook();
    return null;
  }

  function guarded(hook: () => unknown): ReactNode {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    return (
      <Boundary>
        <Misuse hook={hook} />
      </Boundary>
    );
  }

  test.each<[string, () => unknown, RegExp]>([
    ['a bad name', () => useSpace('{braces}'), /^invalid: .*brace/],
    ['a bad key', () => useValue(useSpace('fine'), ''), /^invalid: .*key/],
    ['a bad limit', () => useList(useSpace('fine'), { limit: -1 }), /^invalid: .*limit/],
    ['a misspelt option', () => useList(useSpace('fine'), { prefx: 'a' } as object), /no option "prefx"/],
    [
      'a name in place of a space',
      () => useValue('fine' as never as SpaceHandle, 'k'),
      /what useSpace returns/,
    ],
  ])('%s', async (_, hook, message) => {
    (await createWorld()).show(guarded(hook));
    await expect.poll(pageText).toMatch(message);
  });

  test('no provider', () => {
    render(guarded(() => useSpace('fine')));
    expect(pageText()).toMatch(/^invalid: .*<IfnewerProvider/);
  });
});
