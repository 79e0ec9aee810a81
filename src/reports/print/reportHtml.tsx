import { renderToStaticMarkup } from 'react-dom/server';
import { unbroken } from '../../core/numbers';
import { fontFaces } from '../../figures/file/standAlone';
import { fontFamily, palettes } from '../../figures/parts/look';
import { toText } from '../../io/write/table';
import { headlineTone, printedRows, printFrame, type FigureBlock, type OnePage } from './onePage';

const palette = palettes.light;

const style = `
body{max-width:760px;margin:0 auto;padding:32px 18px;font:15px/1.45 ${fontFamily};color:${palette.text};background:${palette.background};overflow-wrap:anywhere}
h1{margin:4px 0 12px;font-size:1.75em;line-height:1.25;font-weight:600}
h2{margin:1.1em 0 0;font-size:1.15em;font-weight:600}
p,figure{margin:.3em 0}
svg{display:block;width:100%;height:auto}
.title,figcaption,.aside{color:${palette.muted}}
figcaption,.aside,pre{font-size:.85em}
.figures{display:flex;gap:16px}
figure{flex:1}
.narrow{display:none}
@media screen and (max-width:560px){.wide{display:none}.figures,.narrow{display:block}}
@page{size:A4;margin:12mm}
@media print{body{max-width:none;padding:0;font-size:7pt;line-height:1.25}svg{max-height:44mm}figure:only-child svg{max-height:90mm}}`;

function Figures({ figures }: { figures: FigureBlock[] }) {
  const widths = { wide: 760 / figures.length - 8 * (figures.length - 1), narrow: 360 };
  return (
    <div className="figures">
      {figures.map((figure) => (
        <figure key={figure.id}>
          {Object.entries(widths).map(([name, width]) => (
            <div key={name} className={name}>
              {figure.draw(printFrame(figure, width, 12))}
            </div>
          ))}
          <figcaption>{figure.caption}</figcaption>
        </figure>
      ))}
    </div>
  );
}

function Row({ row }: { row: ReturnType<typeof printedRows>[number] }) {
  if (Array.isArray(row)) return <Figures figures={row} />;
  if (row.kind === 'table') return <pre>{toText(row.table(false))}</pre>;
  return row.role === 'heading' ? <h2>{row.text}</h2> : <p className={row.role}>{unbroken(row.text)}</p>;
}

const Report = ({ page }: { page: OnePage }) => (
  <main>
    <p className="title">{page.title}</p>
    {page.parts.map((part, k) => (
      <section key={k}>
        {k ? (
          part.heading && <h2>{part.heading}</h2>
        ) : (
          <h1 style={{ color: palette[headlineTone(part)] }}>{part.heading}</h1>
        )}
        {printedRows(part.blocks).map((row, at) => (
          <Row key={at} row={row} />
        ))}
      </section>
    ))}
  </main>
);

/** The report as one file that runs no script and loads nothing. */
export async function reportHtml(page: OnePage): Promise<string> {
  const body = renderToStaticMarkup(<Report page={page} />);
  const title = renderToStaticMarkup(<title>{page.title}</title>);
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
${title}<style>${await fontFaces(body)}${style}</style></head><body>${body}</body></html>
`;
}
