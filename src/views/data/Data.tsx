import { useEffect, useRef } from 'react';
import { useLibrary } from '../../state/library/library';
import { useDrafts } from '../../state/library/libraryFiles';
import { useStudy } from '../../state/useStudy';
import { WithDataset } from '../shell/Prerequisites';
import css from './data.module.css';
import { Models } from './Models';
import { Overview } from './Overview';
import { Reading, RefusedFiles } from './Reading';
import { Gallery, Library, Opener } from './Sources';
import { Titles } from './Titles';

export function Data() {
  const study = useStudy();
  const id = study?.dataset.fingerprint;
  const { open, refused } = useDrafts();
  const report = useLibrary(({ entries }) => entries.find((entry) => entry.id === id)?.report);
  // A correction that failed is shown where it was made.
  const draft = [refused, open].find((one) => id && one?.id === id);
  const main = useRef<HTMLDivElement>(null);
  // The page may be scrolled far from where a refusal appears.
  useEffect(() => {
    const shown = refused && main.current?.querySelector('.refused, [role="alert"]');
    shown?.scrollIntoView({ block: shown.matches(`.${css.refused}`) ? 'start' : 'nearest' });
  }, [refused]);
  return (
    <div className={`page ${css.data}`}>
      <div className={css.dataSources}>
        <Opener />
        <Library />
      </div>
      <div className={css.dataMain} ref={main}>
        {refused && refused !== draft && <RefusedFiles draft={refused} />}
        <WithDataset>{study && <Overview study={study} />}</WithDataset>
        {(report ?? draft) && <Reading report={report} draft={draft?.labelsOnly ? undefined : draft} />}
        {report && <Titles draft={draft} />}
        {study && <Models study={study} />}
      </div>
      <Gallery />
    </div>
  );
}
