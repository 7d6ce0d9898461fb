// Made by vite.config.ts.
declare module "texts:*" {
  const texts: object;
  export default texts;
}
