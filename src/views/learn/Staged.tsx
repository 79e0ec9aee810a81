import type { ComponentType, ReactNode } from 'react';
import css from './learn.module.css';
import type { StageProps } from './scene';

interface StagedProps {
  stage: StageProps;
  figures: ReactNode;
  controls: ComponentType<StageProps>[];
  children: ReactNode;
}

/** Figures side by side, then what is said of them, then their controls. */
export const Staged = ({ stage, figures, controls, children }: StagedProps) => (
  <div className={`stack ${css.stage}`} data-stage>
    <div className={css.figures}>{figures}</div>
    {children}
    <div className={`row ${css.sliders}`}>
      {controls.map((Control, k) => (
        <Control key={k} {...stage} />
      ))}
    </div>
  </div>
);
