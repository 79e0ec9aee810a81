import { useMemo } from 'react';
import { solveItems, type Scene } from './scene';

/** Solves again only when an item or a correlation has changed, so that a figure can keep its layout. */
export const useSolvedItems = ({ items, rho }: Scene) => useMemo(() => solveItems(items, rho), [items, rho]);
