export function Population() {
  return null;
}
