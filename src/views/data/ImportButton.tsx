import type { ComponentProps } from 'react';
import type { InputFile } from '../../io/read/inputFile';
import { importModel } from '../../state/libraryImports';
import { OpenButton } from './OpenButton';

/** Asks for a model's files, to import them under `id` if that is given. */
export function ImportButton({
  id,
  ...props
}: Omit<ComponentProps<typeof OpenButton>, 'onPick'> & { id?: string }) {
  const take = (files: InputFile[]) =>
    importModel(files, id === undefined ? undefined : { entry: { id }, run: 'train' });
  return <OpenButton {...props} onPick={take} />;
}
