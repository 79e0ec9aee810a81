import { useSyncExternalStore } from 'react';
import { palettes, type Palette } from '../../figures/parts/look';
import { useView } from '../../state/view';

const darkSystem = matchMedia('(prefers-color-scheme: dark)');

function subscribe(onChange: () => void) {
  darkSystem.addEventListener('change', onChange);
  return () => darkSystem.removeEventListener('change', onChange);
}

export function useScheme(): 'light' | 'dark' {
  const theme = useView((view) => view.theme);
  const dark = useSyncExternalStore(subscribe, () => darkSystem.matches);
  return theme === 'auto' ? (dark ? 'dark' : 'light') : theme;
}

export const usePalette = (): Palette => palettes[useScheme()];
