import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const files = readdirSync('src/views', { recursive: true, encoding: 'utf8' }).map((path) => ({
  name: path.replaceAll('\\', '/'),
  view: path.split(/[\\/]/)[0],
  read: () => readFileSync(`src/views/${path}`, 'utf8'),
}));
const components = files.filter(({ name }) => name.endsWith('.tsx'));

const classesIn = (source) =>
  [...source.matchAll(/className=(?:"([^"]*)"|\{[^\n]*?['`]([^\n]*)['`])/g)].flatMap(([, plain, built]) =>
    (plain ?? built).split(/[^\w-]+/),
  );

// A view's sheet stays loaded after a visit, and would then restyle another view's element of the same class.
test('no view uses a class that another view’s sheet styles by its bare name', () => {
  const bare = files
    .filter(({ name, view }) => name.endsWith('.css') && !['shared', 'shell'].includes(view))
    .flatMap((sheet) =>
      [...sheet.read().matchAll(/^\.([\w-]+)(?:\[.*\].*)?(?:,| \{)$/gm)].map(([, name]) => ({ sheet, name })),
    );
  const borrows = (view, sheet) =>
    components.some((file) => file.view === view && file.read().includes(`/${sheet.name}'`));
  const clashes = components.flatMap(({ name, view, read }) => {
    const used = classesIn(read());
    return bare
      .filter((own) => used.includes(own.name) && own.sheet.view !== view && !borrows(view, own.sheet))
      .map((own) => `${name} uses .${own.name} of ${own.sheet.name}`);
  });
  expect(bare.length).toBeGreaterThan(50);
  expect(clashes).toEqual([]);
});
