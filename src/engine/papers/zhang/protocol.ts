import { printedZhang, zhangMeasures } from './printed';
import { papersMethod, type Protocol } from '../../protocols/protocol';

/** Zhang et al. 2013, section 4. It weakens BPR on purpose, so it is no ground for choosing what to serve. */
export const zhang: Protocol = {
  label: 'Zhang et al.',
  settings: ({ folds }) => ({
    ...papersMethod,
    ...('u1' in folds && { split: 'fold', fold: 'u1' }),
    b: 3,
    adaptive: true,
    pop: { counts: 'ratings' },
    bpr: { factors: 32, rate: 0.03, epochs: 10 },
    pmf: { centre: 'zero' },
  }),
  definedBy: ['split', 'fold', 'cut', 'liked', 'estimator', 'tune', 'pop'],
  measures: (feedback) => (feedback === 'pairs' ? undefined : { all: zhangMeasures, main: 'PaperNDCG@5' }),
  reranksToCutOff: true,
  printed: printedZhang,
  caveat:
    'Zhang et al. give neither BPR’s settings nor b. The zhang preset’s (10 epochs, b = 3) were picked with the paper’s test figures in view.',
};
