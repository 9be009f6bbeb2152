import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import GithubSlugger from 'github-slugger';
import { marked, type Token } from 'marked';

export const root = fileURLToPath(new URL('../..', import.meta.url));

const LANGUAGES: Record<string, string> = { ts: 'ts', typescript: 'ts', tsx: 'tsx' };

/**
 * A TypeScript block. Words after its language, which readers do not see, say what else to do with it:
 * `run` it to its end, `serve` until it listens, or save it as `file=NAME` for the page's other blocks.
 */
export interface Example {
  page: string;
  /** Of its opening fence. */
  line: number;
  file: string;
  code: string;
  mode: 'run' | 'serve' | undefined;
}

export interface Page {
  path: string;
  examples: Example[];
  links: string[];
  anchors: string[];
}

function toExample(page: string, line: number, info: string, code: string): Example | undefined {
  const [language = '', ...words] = info.trim().split(/\s+/);
  const extension = LANGUAGES[language];
  if (!extension) return undefined;
  const example: Example = { page, line, code, file: `line-${line}.${extension}`, mode: undefined };
  for (const word of words) {
    if (word === 'run' || word === 'serve') example.mode = word;
    else if (/^file=[\w./-]+\.tsx?$/.test(word)) example.file = word.slice('file='.length);
    else throw new Error(`${page}:${line}: "${word}" is none of run, serve and file=NAME.ts.`);
  }
  return example;
}

function plainText(token: Token): string {
  if ('tokens' in token && token.tokens) return token.tokens.map(plainText).join('');
  return 'text' in token ? token.text : '';
}

export function parsePage(path: string, markdown: string): Page {
  const page: Page = { path, examples: [], links: [], anchors: [] };
  const slugger = new GithubSlugger();
  const lines = markdown.split('\n');
  // The lexer keeps no positions, but gives blocks in order.
  let passed = 0;
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (token.type === 'heading') page.anchors.push(slugger.slug(plainText(token)));
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href);
    if (token.type === 'html') {
      for (const [, link = ''] of token.raw.matchAll(/\b(?:src|href)="([^"]*)"/g)) page.links.push(link);
    }
    if (token.type === 'code' && token.lang) {
      const fence = token.raw.trim().split('\n')[0] as string;
      passed =
        lines.findIndex((line, index) => index >= passed && line.trimEnd().endsWith(fence.trimEnd())) + 1;
      const example = toExample(path, passed, token.lang, token.text);
      if (example) page.examples.push(example);
    }
  });
  return page;
}

export function readPage(path: string): Page {
  return parsePage(path, readFileSync(join(root, path), 'utf8'));
}

export function readManual(): Page[] {
  const inFolder = (folder: string): string[] =>
    readdirSync(join(root, folder)).map((name) => join(folder, name));
  return [...inFolder('.'), ...inFolder('docs')].filter((path) => path.endsWith('.md')).map(readPage);
}

/** The relative links and images that lead to no file, or to no heading. */
export function brokenLinks(page: Page): string[] {
  return page.links.filter((link) => {
    if (URL.canParse(link)) return false;
    const [file = '', anchor] = link.split('#').map(decodeURIComponent);
    const path = join(dirname(page.path), file);
    if (!existsSync(join(root, path))) return true;
    if (!anchor || (file && !file.endsWith('.md'))) return false;
    return !(file ? readPage(path) : page).anchors.includes(anchor);
  });
}
