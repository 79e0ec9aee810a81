import { Suspense, type ReactNode } from 'react';
import * as v from 'valibot';
import { defineViewPart } from '../../../state/viewPart';
import { useView } from '../../../state/view';
import css from './fold.module.css';

const folds = defineViewPart('folds', v.object({ open: v.array(v.string()) }), { open: [] as string[] });

interface FoldProps {
  /** Names it in a link. An embed of a figure with this id opens it. */
  id: string;
  /** The question that it answers. */
  title: string;
  /** One line, shown whether it is open or not. */
  about?: ReactNode;
  children: ReactNode;
}

/** A section that is closed until it is asked for. Its children are mounted, and so start their work, only then. */
export function Fold({ id, title, about, children }: FoldProps) {
  const { open } = folds.use();
  const isOpen = useView(({ embed }) => embed === id) || open.includes(id);
  const toggle = () => folds.set({ open: isOpen ? open.filter((other) => other !== id) : [...open, id] });
  return (
    <section className={`stack ${css.fold}`} aria-label={title}>
      <div className={css.foldHead}>
        <h2>
          <button type="button" aria-expanded={isOpen} onClick={toggle}>
            {title}
          </button>
        </h2>
        {about && <p className="aside">{about}</p>}
      </div>
      <Suspense>{isOpen && children}</Suspense>
    </section>
  );
}
