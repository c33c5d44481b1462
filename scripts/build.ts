// npm run build -- [--lessons a,b] [--no-solutions]
import { buildWasm } from './cmake.ts';
import { writePackage } from './package.ts';
import { task } from './shell.ts';
import { siteOptions, writeSite } from './site.ts';

await task(async () => {
  const options = siteOptions();
  await buildWasm();
  await writeSite(options);
  await writePackage();
});
