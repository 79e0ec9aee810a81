import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { contentPolicy } from '../../src/cli/contentPolicy.ts';

const home = 'README.md';

/** Where a file of the repository lies within the manual, if it is part of it. */
function placeOf(path: string): string | undefined {
  if (path === home) return 'index.html';
  if (path === 'CHANGELOG.md') return 'changelog.html';
  return path.startsWith('docs/') ? path.slice('docs/'.length).replace(/\.md$/, '.html') : undefined;
}

function render(path: string) {
  const links: string[] = [];
  /** Nothing for a file, such as a source file, that the site does not hold. */
  function follow(href: string): string | undefined {
    if (/^(\w+:|#)/.test(href)) return href;
    const [file, anchor] = href.split('#');
    const place = placeOf(posix.join(posix.dirname(path), file));
    if (place) links.push(place);
    return place && (anchor ? `${place}#${anchor}` : place);
  }
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === 'link' || token.type === 'image') token.href = follow(token.href) ?? '';
    },
    renderer: {
      link({ href, tokens }) {
        return href ? false : this.parser.parseInline(tokens);
      },
    },
  });
  // What may scroll must be in the keyboard's reach.
  const body = marked
    .parse(readFileSync(path, 'utf8'), { async: false })
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const title =
    path === home ? 'Overview' : (/<h1[^>]*>(.*)<\/h1>/.exec(body)?.[1].replace(/<[^>]*>/g, '') ?? path);
  return { place: placeOf(path)!, title, body, links };
}

/** The README, the changelog and docs/*.md as HTML, by file name. They are listed in the order that the README links to them. */
export function manualPages(): Map<string, string> {
  const docs = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const [first, ...rest] = [home, ...docs.map((name) => `docs/${name}`), 'CHANGELOG.md'].map(render);
  // The last mention counts, which is that in the README's table of pages.
  const order = (place: string) => first.links.lastIndexOf(place) + 1 || first.links.length + 1;
  const pages = [first, ...rest.sort((a, b) => order(a.place) - order(b.place))];
  const contents = (current: string) =>
    pages.map(
      ({ place, title }) =>
        `<a href="${place}"${place === current ? ' aria-current="page"' : ''}>${title}</a>`,
    );
  return new Map(
    pages.map(({ place, title, body }) => [
      place,
      `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Tangency</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<header><a class="brand" href="index.html"><img src="../icon.svg" alt="" width="22" height="22">Tangency <span>Manual</span></a><a href="../">Open the app</a></header>
<nav aria-label="Pages">${contents(place).join('')}</nav>
<main>${body}</main>
</html>
`,
    ]),
  );
}
