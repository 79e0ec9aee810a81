import { published } from '../../io/read/building/published';
import { formatCount } from '../../core/numbers';
import { useLibrary, type LibraryEntry } from '../../state/library/library';
import { deleteEntry, reopen } from '../../state/library/open';
import { openPublished } from '../../state/library/remoteFiles';
import { demoReferences, useView, type DataReference } from '../../state/view';
import { DeleteButton } from '../shared/controls/DeleteButton';
import { OpenButton } from './OpenButton';
import { rowNouns } from './Overview';
import css from './data.module.css';

export function Opener() {
  return (
    <section className={`stack ${css.opener}`}>
      <h2>Open your data</h2>
      <p>Drop files or a folder anywhere on the page. They stay on this machine.</p>
      <div className="row">
        <OpenButton />
        <OpenButton folder className="">
          Open a folder…
        </OpenButton>
      </div>
      <p className="aside">
        Ratings, a shop’s orders or events, play counts or comparisons, as delimited text, JSON Lines, Excel
        or Parquet, zipped or not.
      </p>
    </section>
  );
}

const dateAndTime = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

function describe({ id, name, report, openedAt, unsaved }: LibraryEntry, entries: LibraryEntry[]): string {
  const hasNamesake = entries.some((other) => other.name === name && other.id !== id);
  return [
    report.kinds
      ? `${formatCount(report.events)} events`
      : `${formatCount(report.rows)} ${rowNouns[report.feedback]}`,
    hasNamesake && dateAndTime.format(openedAt),
    unsaved && 'not saved',
  ]
    .filter(Boolean)
    .join(', ');
}

/** The datasets that this browser has kept. */
export function Library() {
  const entries = useLibrary((library) => library.entries);
  const current = useView(({ data }) => data.id);
  const choice = (reference: DataReference, about: string) => (
    <button
      type="button"
      className={css.libraryChoice}
      aria-current={reference.id === current}
      onClick={() => reference.id === current || void reopen(reference.id)}
    >
      <b className="clip">{reference.name}</b>
      <span className="aside">{about}</span>
    </button>
  );
  return (
    <section className="stack">
      <h3>In this browser</h3>
      <ul className={css.library}>
        {entries.map((entry) => (
          <li key={entry.id}>
            {choice(entry, describe(entry, entries))}
            <DeleteButton label={`Delete ${entry.name}`} onDelete={() => void deleteEntry(entry)} />
          </li>
        ))}
        {demoReferences.map((demo) => (
          <li key={demo.id}>{choice(demo, 'synthetic, built in')}</li>
        ))}
      </ul>
    </section>
  );
}

export function Gallery() {
  return (
    <section className={`stack ${css.gallery}`}>
      <h3>Real datasets</h3>
      {published.map((set) => (
        <article key={set.family} aria-label={set.name}>
          <h4>{set.name}</h4>
          <p className="aside">{set.about}.</p>
          {set.direct ? (
            <button type="button" onClick={() => void openPublished(set)}>
              Download from GitHub and open
            </button>
          ) : (
            <div className="row">
              <a href={set.folder + set.files[0]} target="_blank" rel="noreferrer">
                {set.files[0]}
              </a>
              <OpenButton className={css.dropTarget} label={`then drop it here, or pick ${set.files[0]}`}>
                then drop it here
              </OpenButton>
            </div>
          )}
          <details className="aside">
            <summary>Credit and terms</summary>
            {set.credit}. {set.licence}
          </details>
        </article>
      ))}
    </section>
  );
}
