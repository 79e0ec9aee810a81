import { format } from 'd3';
import type { ComponentType } from 'react';
import type { Layer, Showing } from '../../../figures/learn/landmarks';
import type { ControlProps } from '../controls';
import { PlanePlate } from '../plates/PlanePlate';
import { withItem, type Scene } from '../scene';

export interface StageProps extends ControlProps {
  showing: Showing;
}

/** What stands beside a step's words. */
export interface Stage {
  layers?: Layer[];
  controls?: ComponentType<ControlProps>[];
  /** Lines of TeX. */
  formula?: (showing: Showing, scene: Scene) => string[];
}

/** A step keeps whatever it does not set from the step before. In its text, *stars* mark a new term. */
export interface Step extends Stage {
  text: string;
}

/** The last step: predict, then try. It starts from the lesson's first scene. */
export interface Question extends Step {
  options: string[];
  answer: number;
  task: string;
  /** One way to do the task. */
  solution: Partial<Scene>;
  done: (showing: Showing, scene: Scene) => boolean;
  because: string;
}

export interface Lesson {
  id: string;
  title: string;
  /** One word, for the row of lessons. */
  tab: string;
  /** Where the idea comes from. */
  source: string;
  scene: Scene;
  figures: ComponentType<StageProps>[];
  steps: Step[];
  question: Question;
  /** Where the last lesson of a course leads. */
  onward?: 'explore' | 'market';
}

export const stageAt = ({ steps, question }: Lesson, step: number): Stage =>
  Object.assign({}, ...[...steps, question].slice(0, step + 1));

/** A live number in a formula. */
export const live = (value: number, decimals = 2): string =>
  String.raw`\mathsf{${format(`.${decimals}f`)(value).replace('−', '{-}')}}`;

export const percent = (share: number, decimals = 1): string =>
  String.raw`${live(100 * share, decimals)}\,\%`;

export function Plane({ scene, edit, showing }: StageProps) {
  return (
    <PlanePlate showing={showing} edit={edit} onItem={(k, change) => edit(withItem(scene, k, change))} />
  );
}
