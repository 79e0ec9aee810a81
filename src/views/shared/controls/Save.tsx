import { use, useState, type ComponentProps } from 'react';
import type { DataTable } from '../../../core/dataTable';
import { formatB } from '../../../core/plan/mixes';
import { messageOf, Refusal } from '../../../core/refusal';
import { Cancelled } from '../../../engine/runtime/engine';
import { toCsv, toLatex, toMarkdown } from '../../../io/write/table';
import { chosenB } from '../../../state/protocol';
import { notify, useSession } from '../../../state/session';
import { useView } from '../../../state/view';
import { Stale } from '../stale';

const types: Record<string, string> = {
  csv: 'text/csv',
  svg: 'image/svg+xml',
  png: 'image/png',
  pdf: 'application/pdf',
  html: 'text/html',
  json: 'application/json',
};

/** A file's name with what its numbers rest on, such as `users_shop_time_seed1_b0.4.csv`. */
function withSettings(name: string): string {
  const view = useView.getState();
  const { settings } = view;
  const { dataset, resolved } = useSession.getState();
  if (!dataset || view.view === 'learn') return name;
  const b = chosenB(view) ?? resolved.b;
  const parts = [
    dataset.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40),
    settings.preset !== 'advice' && settings.preset,
    settings.split === 'fold' ? settings.fold : settings.split,
    `seed${settings.seed}`,
    b && !['data', 'try', 'items'].includes(view.view) && `b${formatB(b)}`,
  ];
  return name.replace(/(?=\.\w+$)/, `_${parts.filter(Boolean).join('_')}`);
}

type Content = BlobPart | Iterable<string>;

function download(name: string, content: Content): void {
  const inPieces = typeof content === 'object' && Symbol.iterator in content && !ArrayBuffer.isView(content);
  const parts = inPieces ? Array.from(content, (piece) => new Blob([piece])) : [content as BlobPart];
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob(parts, { type: types[name.split('.').at(-1)!] ?? 'application/octet-stream' }),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface SaveProps extends Pick<
  ComponentProps<'button'>,
  'className' | 'disabled' | 'aria-label' | 'children'
> {
  /** With its extension. The settings are added to it, unless it holds them all itself and so is `whole`. */
  name: string;
  whole?: boolean;
  make: () => Content | Promise<Content>;
  /** By default a failure is a message of the page's. */
  onDone?: (outcome: { saved: string } | { problem: string }) => void;
}

/** Every export of the page. It waits while the numbers around it are stale or provisional, and drops a file whose numbers left the screen while it was made. */
export function Save({ name, whole, make, onDone, disabled, className = 'quiet', ...button }: SaveProps) {
  const stale = use(Stale);
  const [busy, setBusy] = useState(false);

  async function save() {
    const [{ settings }, { dataset, imports }] = [useView.getState(), useSession.getState()];
    const saved = whole ? name : withSettings(name);
    setBusy(true);
    try {
      const content = await make();
      const now = useSession.getState();
      if (useView.getState().settings !== settings || now.dataset !== dataset || now.imports !== imports)
        throw new Refusal(
          `The settings changed while ${name} was being made, so it was not saved. Export it again.`,
        );
      download(saved, content);
      onDone?.({ saved });
    } catch (error) {
      if (onDone) onDone({ problem: messageOf(error) });
      else if (!(error instanceof Cancelled)) notify('error', messageOf(error));
    }
    setBusy(false);
  }

  // It stays enabled while it works, as a disabled button loses the focus.
  return (
    <button
      type="button"
      className={className}
      disabled={disabled || stale}
      aria-busy={busy}
      onClick={() => void (busy || save())}
      {...button}
    />
  );
}

const tableFormats = [
  { label: 'CSV', extension: 'csv', write: toCsv },
  { label: 'Markdown', extension: 'md', write: toMarkdown },
  { label: 'LaTeX', extension: 'tex', write: toLatex },
];

/** A table as it is shown or, in CSV, with its `exact` numbers. */
export function TableExport({ name, table }: { name: string; table: (exact: boolean) => DataTable }) {
  return (
    <div className="row" role="group" aria-label={`Export ${name}`}>
      {tableFormats.map(({ label, extension, write }) => (
        <Save key={label} name={`${name}.${extension}`} make={() => write(table(extension === 'csv'))}>
          {label}
        </Save>
      ))}
    </div>
  );
}
