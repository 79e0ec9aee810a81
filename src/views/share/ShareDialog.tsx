export function ShareDialog(_: { onClose: () => void }) {
  return null;
}
