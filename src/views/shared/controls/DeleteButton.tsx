import { IconButton } from './Icon';

/** The second click of a double-click is passed over: by then the next row's button is under the pointer. */
export function DeleteButton({ label, onDelete }: { label: string; onDelete: () => void }) {
  return <IconButton icon="trash" label={label} onClick={({ detail }) => detail > 1 || onDelete()} />;
}
