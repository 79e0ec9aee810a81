import { renderToStaticMarkup } from 'react-dom/server';
import type { OnePage } from '../../core/onePage';
import { fontFaces } from '../file/standAlone';
import { fontFamily, palettes } from '../parts/look';
import { gainsHeight, verdictTones, WhoGains } from './WhoGains';

const palette = palettes.light;

const style = `
body{max-width:760px;margin:0 auto;padding:32px 18px;font:15px/1.45 ${fontFamily};color:${palette.text};background:${palette.background};overflow-wrap:anywhere}
h1{margin:4px 0 12px;font-size:1.75em;line-height:1.25;font-weight:600}
h2{margin:1.1em 0 0;font-size:1.15em;font-weight:600}
p,figure{margin:.3em 0}
svg{display:block;width:100%;height:auto}
header p,figcaption,footer,.small p{color:${palette.muted}}
figcaption,footer,.small{font-size:.85em}
footer{margin-top:1.2em}
.narrow{display:none}
@media screen and (max-width:560px){.wide{display:none}.narrow{display:block}}
@page{size:A4;margin:15mm}
@media print{body{max-width:none;padding:0;font-size:8pt}svg{max-height:112mm}}`;

function Report({ page }: { page: OnePage }) {
  const colour = palette[page.verdict === 'unclear' ? 'text' : verdictTones[page.verdict]];
  return (
    <main>
      <header>
        <p>{page.title}</p>
        <h1 style={{ color: colour }}>{page.headline}</h1>
      </header>
      {page.parts.map(({ heading, paragraphs, figure, small }, k) => (
        <section key={k} className={small ? 'small' : undefined}>
          {heading && <h2>{heading}</h2>}
          {paragraphs.map((text) => (
            <p key={text}>{text.replaceAll(' %', '\u00a0%')}</p>
          ))}
          {figure && (
            <figure>
              {Object.entries({ wide: 760, narrow: 360 }).map(([name, width]) => (
                <div key={name} className={name}>
                  <WhoGains
                    frame={{ width, height: 12.5 * gainsHeight(figure.rows), size: 12.5, palette }}
                    rows={figure.rows}
                  />
                </div>
              ))}
              <figcaption>{figure.note}</figcaption>
            </figure>
          )}
        </section>
      ))}
      <footer>{page.footer}</footer>
    </main>
  );
}

/** The report as one file that runs no script and loads nothing. */
export async function reportHtml(page: OnePage): Promise<string> {
  const body = renderToStaticMarkup(<Report page={page} />);
  const title = renderToStaticMarkup(<title>{page.title}</title>);
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
${title}<style>${await fontFaces(body)}${style}</style></head><body>${body}</body></html>
`;
}
