import type { ComponentProps } from 'react';
import type { InputFile } from '../../io/read/files/inputFile';
import { OpenButton } from './OpenButton';

/** Asks for a model's files, to import them under `id` if that is given. */
export function ImportButton({
  id,
  ...props
}: Omit<ComponentProps<typeof OpenButton>, 'onPick'> & { id?: string }) {
  async function take(files: InputFile[]): Promise<void> {
    const { importModel } = await import('../../state/library/libraryImports');
    await importModel(files, id === undefined ? undefined : { entry: { id }, run: 'train' });
  }
  return <OpenButton {...props} onPick={take} />;
}
