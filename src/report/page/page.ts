import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Analysis } from '../../analysis/types.js';
import type { Run } from '../../run/run.js';
import { subsetOfRun } from '../../subset/run.js';
import { at } from '../../support/collections.js';
import { toLf } from '../../support/text.js';
import { packageVersion } from '../../support/version.js';
import { type Chapter, hasContent } from '../contents.js';
import type { ReportFiles } from '../files.js';
import { type Content, Markup, markup } from '../markup.js';
import type { Caption } from '../tables/table.js';
import { dimensionLabels, extent, methodsNote } from '../wording.js';
import { figureHtml } from './figure.js';
import { cautionsHtml, findingsHtml, methodsHtml } from './overview.js';
import { packedFiles } from './packing.js';
import { responsesHtml } from './responses.js';
import { tableHtml } from './table.js';

interface PageSection {
  id: string;
  title: string;
  body: Content;
}

/** Each after those that it imports, since they are joined into one module. */
const SCRIPTS = ['common.js', 'saving.js', 'address.js', 'rows.js', 'evidence.js', 'responses.js'];

/** A browser hashes the text after turning CRLF into LF. */
function asset(...names: string[]): { content: Markup; hash: string } {
  const files = names.map((name) => readFileSync(new URL(`browser/${name}`, import.meta.url), 'utf8'));
  const text = toLf(files.join('')).replace(/^import [^;]*;\n/gm, '');
  return { content: new Markup(text), hash: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
}

function chapterSection({ id, title, introduction, absences, figures, tables }: Chapter): PageSection {
  const body = [
    introduction && markup`<p>${introduction}</p>\n`,
    absences.map((text) => markup`<p class="note">${text}</p>\n`),
    figures.map(figureHtml),
    tables.map((table, index) => tableHtml(table, index === 0 && figures.length === 0)),
  ];
  return { id, title, body };
}

function withoutRedundant(chapter: Chapter): Chapter {
  const isShown = ({ isRedundant }: Caption): boolean => !isRedundant;
  return { ...chapter, figures: chapter.figures.filter(isShown), tables: chapter.tables.filter(isShown) };
}

/** Its policy lets only our own script and style apply, and lets the page fetch nothing. */
export function renderPage(run: Run, analysis: Analysis, all: readonly Chapter[], files: ReportFiles): string {
  const chapters = all.map(withoutRedundant);
  const [style, script] = [asset('page.css', 'responses.css', 'narrow.css'), asset(...SCRIPTS)];
  const policy = `default-src 'none'; script-src ${script.hash}; style-src ${style.hash}; base-uri 'none'; form-action 'none'`;
  const naming = { dimensions: dimensionLabels(analysis), models: analysis.modelNames };
  const results = chapterSection(at(chapters, 0));
  const sections: PageSection[] = [
    { ...results, body: [results.body, cautionsHtml(analysis)] },
    { id: 'findings', title: 'Findings', body: findingsHtml(analysis) },
    ...chapters.slice(1).filter(hasContent).map(chapterSection),
    { id: 'responses', title: 'Responses', body: responsesHtml(subsetOfRun(run, analysis.subset ?? {}), naming) },
    {
      id: 'methods',
      title: 'Methods',
      body: methodsHtml(
        run,
        analysis,
        chapters.filter((own) => !hasContent(own)),
      ),
    },
  ];
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Coding Triangle report</title>
<style>${style.content}</style>
</head>
<body>
<header>
<h1>Coding Triangle report</h1>
<p>${extent(analysis)} ${methodsNote(analysis)}</p>
</header>
<nav aria-label="Sections">${sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>\n`)}</nav>
<main>
${sections.map(({ id, title, body }) => markup`<section id="${id}">\n<h2>${title}</h2>\n${body}</section>\n`)}
</main>
<footer><p class="note">Written by coding-triangle ${packageVersion()}.</p></footer>
${packedFiles(files)}<script type="module">${script.content}</script>
</body>
</html>
`.source;
}
