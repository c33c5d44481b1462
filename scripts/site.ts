import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { BuildError } from '../site/build/page.ts';
import { buildSite, type Contents, type SiteOptions } from '../site/build/site.ts';
import { announce, root, TaskError } from './shell.ts';

/** The options that `npm start` and `npm run build` share. */
export function siteOptions(): SiteOptions & { port: string | undefined } {
  const { values } = parseArgs({
    options: {
      lessons: { type: 'string' },
      'no-solutions': { type: 'boolean' },
      port: { type: 'string' },
    },
  });
  return {
    out: join(root, 'dist', 'site'),
    solutions: !values['no-solutions'],
    lessons: values.lessons?.split(','),
    port: values.port,
  };
}

export async function writeSite(options: SiteOptions): Promise<void> {
  announce('Building the site');
  // The query defeats the module cache, so that `npm start` sees a lesson that has been added.
  const contents: Contents = await import(`../lessons/contents.ts?${Date.now()}`);
  await buildSite(contents, options).catch((error: Error) => {
    throw error instanceof BuildError || 'errors' in error ? new TaskError(error.message) : error;
  });
}
