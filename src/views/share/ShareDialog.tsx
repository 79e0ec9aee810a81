import { useState } from 'react';
import type { Dataset } from '../../core/data/dataset';
import { resolvedView } from '../../state/address';
import { toLink } from '../../state/formats/link';
import { useSession } from '../../state/session';
import { demoWithId, useView } from '../../state/view';
import { projectExtension, saveProject } from '../../state/work/project';
import { OpenButton } from '../data/OpenButton';
import { studentsLink } from '../learn/homework/studentsLink';
import { Dialog } from '../shared/controls/Dialog';
import { SelectField } from '../shared/controls/fields';
import { Save } from '../shared/controls/Save';
import { CopyField } from './CopyField';
import css from './share.module.css';

const addressOf = (embed: string | undefined) =>
  location.origin + location.pathname + toLink({ ...resolvedView(), embed });

/** A link to the view, one of its figures for another page, and the project file. */
export function ShareDialog({ onClose }: { onClose: () => void }) {
  const { data, view } = useView();
  const { dataset, imports } = useSession();
  const ownData = !demoWithId(data.id) && view !== 'learn';
  const local = ['127.0.0.1', 'localhost'].includes(location.hostname);
  const forStudents = view === 'learn' && studentsLink();
  if (forStudents) {
    return (
      <Dialog title="Share" onClose={onClose}>
        <CopyField label="Link for students" text={forStudents} />
        <p className="aside">It holds the problems, and neither the key nor the list of students.</p>
      </Dialog>
    );
  }
  return (
    <Dialog title="Share" onClose={onClose}>
      <section className={`${css.share} stack`} aria-label="Link">
        <h3>Link</h3>
        <CopyField label="Link to this view" text={addressOf(undefined)} />
        <p className="aside">
          It holds this view, every setting, and your pins and notes.{' '}
          {ownData &&
            `Of “${data.name}” it holds only the name and a fingerprint: the reader needs their own copy. `}
          {ownData && imports.length > 0 && 'They need your imported models too. '}
          {local &&
            'This address works only on a machine that runs Tangency on the same port; for others, put the site on a web server.'}
        </p>
      </section>
      <Embed ownData={ownData} />
      <ProjectFile dataset={dataset} onOpen={onClose} />
    </Dialog>
  );
}

/** In pixels: the type size of figures, and room for a figure's heading and for the slider. */
const [typeSize, headHeight, sliderHeight] = [13, 60, 50];

/** Every figure of the view announces itself in the page, with the height in type sizes that it needs alone. */
const figuresOnPage = () =>
  [...document.querySelectorAll<HTMLElement>('[data-figure]')].map(({ dataset, ariaLabel, offsetHeight }) => {
    const own = dataset.height ? Number(dataset.height) * typeSize + headHeight : offsetHeight;
    const height = Math.max(160, own + (dataset.ignoresSliders ? 0 : sliderHeight));
    return { id: dataset.figure!, title: ariaLabel!, height: 10 * Math.ceil(height / 10) };
  });

const quoted = (text: string) => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');

function Embed({ ownData }: { ownData: boolean }) {
  const [figures] = useState(figuresOnPage);
  const [chosen, setChosen] = useState(figures[0]?.id);
  const figure = figures.find(({ id }) => id === chosen);
  if (!figure) return null;
  const code = `<iframe src="${quoted(addressOf(figure.id))}" title="${quoted(figure.title)}" width="100%" height="${figure.height}" style="border: 0" loading="lazy"></iframe>`;
  return (
    <section className={`${css.share} stack`} aria-label="Embed">
      <h3>Embed one live figure</h3>
      <SelectField
        label="Figure"
        value={figure.id}
        options={figures.map(({ id, title }) => [id, title] as const)}
        onChange={setChosen}
      />
      <CopyField label="Code to embed" text={code} />
      {ownData && (
        <p className="aside">Readers will be asked for the data. The demo and Learn need no file.</p>
      )}
    </section>
  );
}

function ProjectFile({ dataset, onOpen }: { dataset: Dataset | undefined; onOpen: () => void }) {
  return (
    <section className={`${css.share} stack`} aria-label="Project file">
      <h3>Project file</h3>
      <p className="aside">
        One file with the view, pins, imported models, Try-it answers and <b>the whole dataset</b>. Pass it on
        only where the data’s licence allows.
      </p>
      <div className="row">
        <Save
          name={`${dataset?.name}${projectExtension}`}
          whole
          className=""
          disabled={!dataset}
          make={() => saveProject(dataset!)}
        >
          Save project
        </Save>
        <OpenButton
          className=""
          onPick={async (files) => {
            onOpen();
            await (await import('../../state/library/libraryFiles')).openFiles(files);
          }}
        >
          Open project…
        </OpenButton>
      </div>
    </section>
  );
}
