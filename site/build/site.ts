import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toHtml } from 'hast-util-to-html';
import { bundle } from './bundle.ts';
import { layOut } from './layout.ts';
import { resolveLinks } from './links.ts';
import { fillListings } from './listings.ts';
import { renderPage } from './markdown.ts';
import { notices } from './notices.ts';
import { serviceWorker } from './offline.ts';
import { BuildError, type Course, type Page } from './page.ts';
import { searchEntries } from './search-entries.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = join(root, 'lessons');

/** What lessons/contents.ts exports. */
export interface Contents {
  parts: Record<string, string[]>;
  extras: string[];
  exampleNames: string[];
}

export interface SiteOptions {
  /** A folder of the build's own: it is emptied first. */
  out: string;
  solutions: boolean;
  /** The lessons to include, or all of them. */
  lessons?: string[] | undefined;
  /** Pages rendered by an earlier build with the same options, by name. */
  rendered?: Map<string, Page>;
}

async function readCourse(
  { parts, extras, exampleNames }: Contents,
  { lessons, solutions, rendered = new Map() }: SiteOptions,
): Promise<Course> {
  const all = Object.values(parts).flat();
  const unknown = lessons?.find((slug) => !all.includes(slug) && !extras.includes(slug));
  if (unknown)
    throw new BuildError(`There is no lesson "${unknown}". Choose from ${all.join(', ')}.`);
  const render = async (slug: string): Promise<Page> => {
    const page = rendered.get(slug) ?? (await renderPage(folder, slug, solutions, exampleNames));
    rendered.set(slug, page);
    return page;
  };
  const renderAll = (slugs: string[]): Promise<Page[]> => Promise.all(slugs.map(render));
  const chosen = await Promise.all(
    Object.entries(parts).map(async ([title, slugs]) => ({
      title,
      lessons: await renderAll(slugs.filter((slug) => lessons?.includes(slug) ?? true)),
    })),
  );
  return {
    parts: chosen.filter((part) => part.lessons.length > 0),
    pages: [...chosen.flatMap((part) => part.lessons), ...(await renderAll(extras))],
  };
}

async function write(out: string, files: Map<string, Uint8Array | string>): Promise<void> {
  await rm(out, { recursive: true, force: true });
  await Promise.all(
    [...files].map(async ([path, content]) => {
      await mkdir(dirname(join(out, path)), { recursive: true });
      await writeFile(join(out, path), content);
    }),
  );
}

/** Builds the static site. The old one stays in place if anything is wrong with the new. */
export async function buildSite(contents: Contents, options: SiteOptions): Promise<void> {
  const course = await readCourse(contents, options);
  const searchable = JSON.stringify(course.pages.flatMap(searchEntries));
  const data = { 'search-entries': `export default ${searchable}` };
  const assets = await bundle(root, course.pages, data, options.solutions);
  const documents = new Map(course.pages.map((page) => [page.slug, layOut(page, course, assets)]));
  for (const tree of documents.values()) fillListings(tree, course);
  const leftOut = Object.values(contents.parts)
    .flat()
    .filter((slug) => !documents.has(slug));
  resolveLinks(documents, new Set(leftOut), options.solutions);
  const files = new Map(assets.files);
  for (const [slug, tree] of documents) files.set(`${slug}.html`, toHtml(tree));
  files.set('notices.txt', await notices(root, assets.inputs));
  files.set('offline.js', await serviceWorker(root, files));
  await write(options.out, files);
}
