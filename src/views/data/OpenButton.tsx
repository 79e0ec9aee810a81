import { useRef, type ReactNode } from 'react';
import type { InputFile } from '../../io/read/files/inputFile';
import { warmReader } from '../../workers/reader';
import { pickedFiles } from './droppedFiles';

interface OpenButtonProps {
  /** Picks a folder instead of files. */
  folder?: boolean;
  className?: string;
  /** The name for a screen reader, where the words on the button are not enough. */
  label?: string;
  onPick?: (files: InputFile[]) => unknown;
  children?: ReactNode;
}

const open = async (files: InputFile[]) =>
  (await import('../../state/library/libraryFiles')).openFiles(files);

/** Asks for files, and by default opens them as a drop would. */
export function OpenButton({
  folder,
  className = 'primary',
  label,
  onPick = open,
  children = 'Open files…',
}: OpenButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function pick() {
    warmReader();
    input.current?.click();
  }
  return (
    <>
      <button type="button" className={className} aria-label={label} onClick={pick}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) onPick(pickedFiles(target.files));
          target.value = '';
        }}
      />
    </>
  );
}
