declare module 'virtual:kernels' {
  const base64: string;
  export default base64;
}
