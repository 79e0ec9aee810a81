/** The learned estimator's b. On validation data, weighing its risk this much cost no accuracy. */
export const learnedDefaultB = 0.1;
