import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { builtUrl, lacks, scratchFolder } from '../helpers/environment.js';
import { launchChromium } from './chromium.js';
import { AWKWARD, madeUpRun } from './made-up-run.js';

describe.skipIf(lacks('chromium', '--version'))('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  /** The built package writes it, since the page's script and style are files that a build must carry over. */
  async function open(run) {
    const folder = scratchFolder();
    await (await import(builtUrl('report/index.js'))).writeReport(run, folder);
    const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(90_000);
    const [faults, requests] = [[], []];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => requests.push(request.url().split('#')[0]));
    const url = pathToFileURL(join(folder, 'report.html')).href;
    await page.goto(url);
    expect(faults).toEqual([]);
    await page.waitForSelector('tr.response');
    const expectQuiet = (loads = 1) =>
      expect({ faults, requests }).toEqual({ faults: [], requests: Array(loads).fill(url) });
    return { page, folder, expectQuiet };
  }

  const position = (page) => page.textContent('#position');
  const column = (page, name) => page.locator(`tr.response td.${name}`).allTextContents();

  /** Labels that cross the edge of their figure, in whatever font this machine has. */
  const cutLabels = (page) =>
    page.$$eval('figure svg text', (labels) =>
      labels
        .filter((label) => {
          const [own, figure] = [label, label.ownerSVGElement].map((element) => element.getBoundingClientRect());
          return (
            own.left < figure.left || own.right > figure.right || own.top < figure.top || own.bottom > figure.bottom
          );
        })
        .map((label) => label.textContent),
    );

  async function expectToFit(page) {
    for (const width of [1100, 390]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      expect(await cutLabels(page)).toEqual([]);
    }
  }

  test('the table pages, filters, sorts and opens onto the evidence, with no request for anything', async () => {
    const run = madeUpRun();
    const { page, expectQuiet } = await open(run);
    expect(await position(page)).toBe('1–25 of 48');
    await page.click('#next');
    expect([await position(page), await page.isDisabled('#next')]).toEqual(['26–48 of 48', true]);

    await page.selectOption('select[name=model]', { label: 'large' });
    await page.selectOption('select[name=code]', { label: 'failed' });
    const failing = run.scores.filter(({ model, code }) => model === 'large' && !code.passed);
    expect(await column(page, 'problem')).toEqual(failing.map(({ problemId }) => problemId));

    await page.click('#response-table th.editorial', { clickCount: 2 });
    const ranked = failing.toSorted((a, b) => b.editorial.score - a.editorial.score);
    expect(await column(page, 'problem')).toEqual(ranked.map(({ problemId }) => problemId));

    await page.focus('tr.response button');
    await page.keyboard.press('Enter');
    const [{ problemId, sample, code }] = ranked;
    expect(await page.locator('.command').first().textContent()).toBe(
      `coding-triangle show DIR --problem ${problemId} --model large --sample ${sample}`,
    );
    const evidence = await page.textContent('.evidence');
    for (const fact of [
      code.program.source,
      `tests[${code.failure.test}]`,
      `${code.testsPassed} of 8 passed`,
      'Case 3',
    ])
      expect(evidence).toContain(fact);
    await expectToFit(page);
    await page.keyboard.press('Enter');
    await page.waitForSelector('.evidence', { state: 'detached' });

    await page.fill('input[name=problem]', 'none such');
    expect(await position(page)).toBe('No response matches.');
    expectQuiet();
  });

  test('the address keeps the filters and the open responses, through a link, Reload and Back', async () => {
    const run = madeUpRun({ problemId: String });
    const { page } = await open(run);
    await page.locator('input[name=problem]').pressSequentially('10');
    await page.keyboard.press('Backspace');
    expect(await column(page, 'problem')).toEqual(['1', '1', '1', '1']);
    await page.selectOption('select[name=model]', 'small');
    await page.click('tr.response >> nth=1');
    await page.selectOption('select[name=beside]', { label: 'large, sample 0' });
    await page.waitForSelector('[data-author]');
    const { statement, scores } = run.results[1];

    async function expectBothAnswers(own) {
      const sides = own.locator('.abreast:has(summary:text("Code")) > div');
      const [left, right] = [await sides.first().boundingBox(), await sides.last().boundingBox()];
      expect([left.y === right.y, left.x + left.width <= right.x]).toEqual([true, true]);
      const sources = [scores[1], scores[2]].map(({ code }) => expect.stringContaining(code.program.source));
      expect(await sides.allTextContents()).toEqual(sources);
      const survivors = scores[1].cases.survivors.map((name) => `// the source of ${name}`);
      const quoted = await own.locator('.evidence pre').allTextContents();
      expect(quoted).toEqual(expect.arrayContaining([statement, survivors[0], ...survivors]));
      expect([await own.inputValue('select[name=model]'), await position(own)]).toEqual(['small', '1–2 of 2']);
    }
    const topOf = async (own, selector) => (await own.locator(selector).boundingBox()).y;

    await expectBothAnswers(page);
    const other = await browser.newPage();
    onTestFinished(() => other.close());
    await other.goto(page.url());
    await expectBothAnswers(other);
    await expect.poll(() => topOf(other, '[aria-expanded=true]')).toBeLessThan(200);
    expect(await topOf(other, 'nav')).toBe(0);

    await page.click('nav a:text("Correlation")');
    await expect.poll(() => topOf(page, '#correlation')).toBeLessThan(200);
    await page.reload();
    await expectBothAnswers(page);
    for (const expected of [2, 1, 0]) {
      await page.goBack();
      await expect.poll(() => page.locator('.abreast:has(summary:text("Code")) > div').count()).toBe(expected);
    }
    for (const expected of ['1–4 of 4', '1–25 of 48']) {
      await page.goBack();
      await expect.poll(() => position(page)).toBe(expected);
    }

    await page.goto(`${page.url()}#responses?sort=difficulty&page=2`);
    await expect.poll(async () => [...new Set(await column(page, 'difficulty'))]).toEqual(['medium', 'hard']);
  });

  test('every figure and table can be saved from the page alone, and it can be read on a phone', async () => {
    const { page, folder } = await open(madeUpRun({ dimensions: ['code', 'cases'] }));
    const paths = ['figures', 'tables'].flatMap((kind) =>
      readdirSync(join(folder, kind)).map((name) => `${kind}/${name}`),
    );
    const files = new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
    for (const kind of ['figures', 'tables']) rmSync(join(folder, kind), { recursive: true });
    const offered = await page.$$eval('[data-file]', (buttons) => buttons.map(({ dataset }) => dataset.file));
    // With two dimensions there is no triangle to show.
    expect(offered.sort()).toEqual(paths.filter((path) => !path.startsWith('figures/triangle')).sort());
    for (const path of ['figures/verdicts.svg', 'figures/verdicts.pdf', 'tables/summary.csv', 'tables/summary.tex']) {
      const [download] = await Promise.all([page.waitForEvent('download'), page.click(`[data-file="${path}"]`)]);
      expect(download.suggestedFilename()).toBe(path.split('/')[1]);
      expect(readFileSync(await download.path())).toEqual(files.get(path));
    }

    await page.setViewportSize({ width: 390, height: 800 });
    const faults = await page.evaluate(() => {
      for (const folded of document.querySelectorAll('details')) folded.open = true;
      const all = (selector) => [...document.querySelectorAll(selector)];
      const isShrunk = (svg) => svg.getBoundingClientRect().width < 0.95 * svg.width.baseVal.value;
      return [
        ...all('.scroll').filter((own) => own.scrollWidth > own.clientWidth),
        ...all('.narrow svg').filter(isShrunk),
      ].map((own) => own.textContent.slice(0, 50));
    });
    expect(faults).toEqual([]);
  });

  test('awkward names and texts stay text, in the page, in its command and in each SVG file', async () => {
    const [tags] = AWKWARD;
    const problemId = (index) => `${AWKWARD.at(-1 - (index % 5))} ${index}`;
    const run = madeUpRun({ problems: 10, models: AWKWARD, difficulties: AWKWARD, problemId, text: tags });
    const { page, folder, expectQuiet } = await open(run);
    await page.fill('input[name=problem]', 'long  0');
    await page.selectOption('select[name=model]', tags);
    await page.click('tr.response button');
    await page.reload();
    await page.waitForSelector('.evidence');
    const command = await page.locator('.command').first().textContent();
    expect(await page.textContent('.evidence')).toContain(tags);
    expect(await column(page, 'model')).toContain(tags);
    expect(await page.locator('img, b').count()).toBe(0);
    expect(await page.title()).toBe('Coding Triangle report');
    await expectToFit(page);
    expectQuiet(2);

    const { stdout } = await execa('bash', ['-c', command.replace('coding-triangle show DIR', 'printf "%s\\0"')]);
    expect(stdout.split('\0')).toEqual(['--problem', problemId(0), '--model', tags, '--sample', '0', '']);

    const files = readdirSync(join(folder, 'figures')).flatMap((name) =>
      name.endsWith('.svg') ? join(folder, 'figures', name) : [],
    );
    expect(files.length).toBeGreaterThan(10);
    for (const file of files) {
      await page.goto(pathToFileURL(file).href);
      const names = await page.evaluate(() => [
        ...new Set([...document.querySelectorAll('*')].map((own) => own.localName)),
      ]);
      const drawn = ['svg', 'title', 'desc', 'g', 'text', 'rect', 'path', 'circle', 'polygon', 'polyline'];
      expect(drawn, file).toEqual(expect.arrayContaining(names));
    }
  });
});
