// This needs a display: `npm test -- webkit` gives it one.
import { test } from 'node:test';
import { Builder, By } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { webkitDriver } from '../../scripts/browser.ts';
import { mainPath } from '../main-path.ts';

test('the main path in WebKit', async (t) => {
  const port = await findFreePort();
  const service = new DriverService(await webkitDriver(), {
    port,
    args: [`--port=${port}`],
    loopback: true,
  });
  const driver = new Builder()
    .usingServer(await service.start())
    .withCapabilities({ browserName: 'MiniBrowser' })
    .build();
  t.after(() => driver.quit().finally(() => service.kill()));
  t.diagnostic(`WebKitGTK ${(await driver.getCapabilities()).getBrowserVersion()}`);
  const find = async (selector) => {
    const element = await driver.findElement(By.css(selector));
    await driver.executeScript('arguments[0].scrollIntoView({ block: "center" })', element);
    return element;
  };
  await mainPath(t, {
    goto: (url) => driver.get(url),
    evaluate: (script) => driver.executeScript(`return ${script}`),
    click: async (selector) => (await find(selector)).click(),
    async type(selector, text) {
      const box = await find(selector);
      await box.clear();
      await box.sendKeys(text);
    },
  });
});
