import which from 'which';
import { announce, run, TaskError } from './shell.ts';

function installed(): string | undefined {
  const names = [process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome'];
  return (
    names.map((name) => name && which.sync(name, { nothrow: true })).find(Boolean) || undefined
  );
}

/** The path of the browser that the tests drive. As root on Debian, it is installed if missing. */
export async function chromium(): Promise<string> {
  if (!installed() && process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true })) {
    announce('Installing Chromium');
    await run('apt-get', ['update', '-qq']);
    await run(
      'apt-get',
      ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'],
      {
        DEBIAN_FRONTEND: 'noninteractive',
      },
    );
  }
  const path = installed();
  if (path) return path;
  throw new TaskError(
    'The browser tests need Chromium: run "sudo apt-get install chromium", or set CHROMIUM to the path of Chrome.',
  );
}
