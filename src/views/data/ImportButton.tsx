import type { ComponentProps } from 'react';
import type { InputFile } from '../../io/read/inputFile';
import { OpenButton } from './OpenButton';

const take = async (files: InputFile[]) => (await import('../../state/libraryImports')).importModel(files);

/** Asks for a model's files. */
export const ImportButton = (props: Omit<ComponentProps<typeof OpenButton>, 'onPick'>) => (
  <OpenButton {...props} onPick={take} />
);
