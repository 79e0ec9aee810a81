import { format } from 'd3';
import type { ComponentProps, ComponentType } from 'react';
import type { FigureSpec } from '../../../figures/figureSpec';
import type { Layer } from '../../../figures/learn/showing';
import { LineFigure } from '../../shared/figure/LineFigure';
import { PageFigure } from '../../shared/figure/PageFigure';
import { clamp, stageOf, tidy, type Scene, type LiveScene, type StageProps } from '../scene';
import type { Variable } from '../variables';

export interface FigureProps extends StageProps {
  step: number;
  /** The items that may be dragged. */
  movable: number[];
}

/** Words, and what stands beside them. A step keeps whatever it does not set from the step before. */
export interface Step {
  /** In it, *stars* mark a new term. */
  text: string;
  layers?: Layer[];
  controls?: ComponentType<StageProps>[];
  /** One or more lines of TeX, or none where there is nothing to work out. */
  formula?: (stage: LiveScene) => string | string[] | undefined;
}

/**
 * The last step: predict, then try. It starts from the lesson's first scene, and only its `variables` can be changed,
 * so that its answer is true of every figure that a reader can reach.
 */
export interface LessonQuestion extends Step {
  options: string[];
  answer: number;
  task: string;
  variables: Variable[];
  /** One way to do the task: a value for each variable. */
  solution: number[];
  /** By default, the task is done once each variable has come as far as the solution. */
  done?: (stage: LiveScene) => boolean;
  because: string;
}

export interface Lesson {
  id: string;
  title: string;
  /** Where the idea comes from. */
  source: string;
  scene: Scene;
  figures: ComponentType<FigureProps>[];
  steps: Step[];
  question: LessonQuestion;
  /** Where the idea can be tried on more data. */
  onward?: 'explore' | 'frontier' | 'held' | 'betas';
}

export function stepAt({ steps, question }: Lesson, step: number): Step {
  const controls = [...(question.controls ?? []), ...question.variables.map(({ Input }) => Input)];
  return Object.assign({}, ...[...steps, { ...question, controls }].slice(0, step + 1));
}

/** The question's scene, with a value for each of its variables. */
export const sceneWith = ({ scene, question }: Lesson, values: number[]): Scene =>
  question.variables.reduce(
    (own, { set, range }, k) => ({ ...own, ...set(own, clamp(values[k], range)) }),
    scene,
  );

/** A scene with all that the question holds fixed put back. */
export const asAsked = (lesson: Lesson, scene: Scene): Scene => ({
  ...sceneWith(
    lesson,
    lesson.question.variables.map(({ get }) => get(scene)),
  ),
  pinned: scene.pinned,
});

const spelled = (value: unknown) =>
  JSON.stringify(value, (_, part: unknown) => (typeof part === 'number' ? tidy(part, 4) : part));

/** A link may hold a question whose fixed parts were moved. Its answer is not about that figure. */
export function isAsAsked(lesson: Lesson, scene: Scene): boolean {
  const asked = asAsked(lesson, scene);
  return (Object.keys(lesson.scene) as (keyof Scene)[]).every(
    (key) => spelled(scene[key]) === spelled(asked[key]),
  );
}

export function isDone({ question, scene: start }: Lesson, scene: Scene): boolean {
  const { done, variables, solution } = question;
  const reached = ({ get }: Variable, k: number) =>
    (get(scene) - solution[k]) * (solution[k] - get(start)) >= 0;
  return done ? done(stageOf(scene, [])) : variables.every(reached);
}

export const formulaOf = ({ formula }: Step, stage: LiveScene): string[] => [formula?.(stage) ?? []].flat();

export const tex = String.raw;

/** A live number in a formula. */
export const live = (value: number, decimals = 2): string =>
  tex`\mathsf{${format(`.${decimals}f`)(value).replace('−', '{-}')}}`;

export const percent = (share: number, decimals = 1): string => tex`${live(100 * share, decimals)}\,\%`;

/** For a lesson that both tracks have: `say` picks the words or numbers of its track, and `amount` writes a reward or risk. */
export const wordsFor = (money: boolean) => ({
  say: <T,>(ofFilms: T, ofFunds: T): T => (money ? ofFunds : ofFilms),
  amount: (value: number): string => (money ? percent(value) : live(value)),
});

/** A lesson's figure that needs no pointer. */
export const drawn = (figure: (stage: FigureProps) => FigureSpec) => (stage: FigureProps) => (
  <PageFigure {...figure(stage)} />
);

export const charted =
  (chart: (stage: FigureProps) => ComponentProps<typeof LineFigure>) => (stage: FigureProps) => (
    <LineFigure height={0} {...chart(stage)} />
  );
