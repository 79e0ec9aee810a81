import { Fragment, useMemo, type ReactNode } from 'react';
import { gather } from '../../engine/runtime/task';
import type { Choice, Study } from '../../engine/study';
import type { Section } from '../../reports/section';
import { useTask } from '../../state/useTask';
import { Fold } from '../shared/controls/Fold';
import { WhenReady } from '../shared/Waiting';
import { Blocks, type Enhancements } from './Blocks';
import css from './results.module.css';

/** By a section's id: what the page adds to its blocks. */
export type Enhancers = Record<string, (report: never, study: Study, choice: Choice) => Enhancements>;

interface ReportProps {
  study: Study;
  choice: Choice;
  enhancers?: Enhancers;
}

const numbersOf = (section: Section, study: Study, { b, rule }: Choice) =>
  gather({ numbers: section.numbers(study, { b, rule }) });

function SectionView({
  section,
  study,
  choice,
  enhancers = {},
  quiet,
}: ReportProps & { section: Section; quiet?: boolean }) {
  const outcome = useTask(numbersOf, section, study, choice);
  const { value, args } = outcome;
  const report = useMemo(() => value && section.write(args![1], value.numbers), [section, value, args]);
  if (report ? !report.blocks.length : quiet && outcome.error) return null;
  return (
    <WhenReady outcome={{ ...outcome, value: report }} quiet={quiet}>
      {({ heading = section.title, verdict, blocks }, [, shown]) => {
        const body = (
          <Blocks blocks={blocks} enhanced={enhancers[section.id]?.(report as never, shown, choice)} />
        );
        return isFolded(section) ? (
          body
        ) : (
          <section
            className={`stack ${css.part}`}
            data-section={section.id}
            aria-label={section.title || undefined}
          >
            {heading && <h2 data-verdict={verdict}>{heading}</h2>}
            {body}
          </section>
        );
      }}
    </WhenReady>
  );
}

const isFolded = ({ level }: Section) => level === 'further' || level === 'experiment';

/** A report on the page. The answer is worked out first, and the rival models behind it. */
export function Report({
  sections: shown,
  children,
  ...props
}: ReportProps & { sections: Section[]; children?: ReactNode }) {
  const lead = useTask(numbersOf, shown[0], props.study, props.choice);
  return shown.map((section, k) => (
    <Fragment key={section.id}>
      {isFolded(section)
        ? lead.value && (
            <Fold id={section.id} title={section.title} about={section.about}>
              <SectionView section={section} {...props} />
            </Fold>
          )
        : (!k || lead.value) && <SectionView section={section} quiet={k > 0} {...props} />}
      {section.id === 'gains' && children}
    </Fragment>
  ));
}
