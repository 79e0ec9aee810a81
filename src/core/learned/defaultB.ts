/** The learned estimator's b. On validation data, weighing its risk this much cost no accuracy. */
export const learnedDefaultB = 0.1;

/** The middle of its range of b. Rankings hardly move below the default, so most of the range lies above it. */
export const learnedMiddleB = 3;
