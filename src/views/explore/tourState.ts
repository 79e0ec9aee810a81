import { create } from 'zustand';

/** The step of the tour that is being shown, if one is. */
export const useTourStep = create<{ step?: number }>(() => ({}));

export const showTourStep = (step: number | undefined): void => useTourStep.setState({ step });
