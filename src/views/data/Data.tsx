import './data.css';
import { useEffect } from 'react';
import { refreshLibrary, useLibrary } from '../../state/library';
import { useDrafts } from '../../state/libraryFiles';
import { useStudy } from '../../state/useStudy';
import { Models } from './Models';
import { Overview } from './Overview';
import { Reading, RefusedFiles } from './Reading';
import { Gallery, Opener, Shelf } from './Sources';

export function Data() {
  useEffect(() => void refreshLibrary(), []);
  const study = useStudy();
  const id = study?.dataset.fingerprint;
  const { open, refused } = useDrafts();
  const report = useLibrary(({ entries }) => entries.find((entry) => entry.id === id)?.report);
  // A correction that failed is shown where it was made.
  const draft = [refused, open].find((one) => id && one?.id === id);
  return (
    <div className="page data">
      <div className="data-sources">
        <Opener />
        <Shelf />
      </div>
      <div className="data-main">
        {refused && refused !== draft && <RefusedFiles draft={refused} />}
        {study && <Overview dataset={study.dataset} />}
        {(report ?? draft) && <Reading report={report} draft={draft} />}
        {study && <Models study={study} />}
      </div>
      <Gallery />
    </div>
  );
}
