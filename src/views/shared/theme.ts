import { create } from 'zustand';
import { palettes, type Palette } from '../../figures/parts/look';
import { useView } from '../../state/view';

const darkSystem = matchMedia('(prefers-color-scheme: dark)');

// Chromium drops the change event if `matches` is read between the change and the event, as a render would do.
const useSystem = create(() => ({ dark: darkSystem.matches }));
darkSystem.addEventListener('change', ({ matches }) => useSystem.setState({ dark: matches }));

export function useScheme(): 'light' | 'dark' {
  const theme = useView((view) => view.theme);
  const { dark } = useSystem();
  return theme === 'auto' ? (dark ? 'dark' : 'light') : theme;
}

export const usePalette = (): Palette => palettes[useScheme()];
