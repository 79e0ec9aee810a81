#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { furtherSections } from '../api/evaluate';
import { alphaProblem } from '../core/measures/riskMeasures';
import { messageOf } from '../core/refusal';
import { engineVersion } from '../engine/version';
import { userCase } from './case';
import { compare } from './compare';
import { evaluateFiles } from './evaluate';
import { fetchable, fetchDataset } from './fetch';
import { inspect } from './inspect';
import { market, withMarketOptions } from './market';
import { fail, print, printText, stopPrinting } from './output';
import { withReadOptions } from './readOptions';
import { serve } from './serve';
import { split } from './split';
import { count, number, withStudyOptions } from './studyOptions';

const files = 'files, archives or folders that belong together';

function alpha(text: string): number {
  const problem = alphaProblem(text.trim() ? Number(text) : null);
  if (problem) throw new InvalidArgumentError(problem);
  return Number(text);
}

const withScoreOptions = (command: Command) =>
  withStudyOptions(command)
    .option('--answer-only', 'fit no rival model: the same plan, sooner')
    .option('--risk <alpha>', 'add URisk, TRisk and GeoRisk, in which a loss counts 1 + alpha times', alpha);

const program = new Command('tangency')
  .description(
    'Should this user get a personalized list, or the popular one? With no command, serves the app on 127.0.0.1.',
  )
  .version(engineVersion)
  .enablePositionalOptions();

withReadOptions(program)
  .argument('[files...]', `${files}, to open in the page`)
  .option('--port <n>', 'the port to listen on')
  .option('--no-open', 'do not open a browser')
  .action(async (paths, flags) => printText(await serve(paths, flags)));

program
  .command('fetch')
  .description('download and check a MovieLens archive, and print its path')
  .argument('<name>', fetchable.join(', '))
  .action(async (name) => printText(await fetchDataset(name)));

withReadOptions(program.command('inspect'))
  .description('show how files are read')
  .argument('<files...>', files)
  .option('--json', 'print JSON')
  .action(async (paths, flags) => printText(await inspect(paths, flags)));

withStudyOptions(program.command('case'))
  .description('show what one user is served, and why')
  .argument('<files...>', files)
  .requiredOption('--user <id>', 'the user, by the file’s id')
  .option('--figure <file>', 'write the user’s panel as SVG')
  .option('--rule <name>', 'in the paper’s method, the rule that chooses: Mean, Var, Lin, Quad or Dom')
  .action(async (paths, flags) => print(await userCase(paths, flags), flags.json));

withScoreOptions(program.command('evaluate'))
  .description('say whether personalizing pays and for whom, and score every policy')
  .argument('<files...>', files)
  .addOption(new Option('--show <sections...>', 'also print these').choices(furtherSections))
  .option('--adaptive', 'add Zhang et al.’s rows, with those in which each user has their own b')
  .option('--repeats <n>', 'add means and spreads over this many seeds', count)
  .option('--report <file>', 'write the answer as one page, to a .pdf or an .html file')
  .option('--over-time', 'add the same comparison at several successive cuts')
  .option('--per-user <file>', 'write each user’s scores as CSV')
  .option('--recommendations <file>', 'write the lists that the plan serves as CSV')
  .option('--popular-list <file>', 'write the list for a visitor with no history as CSV')
  .option('--depth <n>', 'items in each of those lists; the measure stays at n', number)
  .option('--available <file>', 'the ids of the only items that those lists may hold')
  .option(
    '--as-scored',
    'for --recommendations: the lists that were scored, without training again on all rows',
  )
  .action(async (paths, flags) => print(await evaluateFiles(paths, flags), flags.json));

withScoreOptions(program.command('compare'))
  .description('score every policy on several datasets and seeds, in one table')
  .argument('<datasets...>', 'each a file, an archive or a folder')
  .option('--seeds <n>', 'how many, from --seed upward', count, 3)
  .option('--csv <file>', 'write every measure’s mean and standard deviation')
  .option('--latex <file>', 'write the table for LaTeX, with booktabs')
  .action((paths, flags) => compare(paths, flags));

withStudyOptions(program.command('split'))
  .description('write train, fit, validation and test as CSV, to train a model elsewhere')
  .argument('<files...>', files)
  .requiredOption('--out <folder>', 'where to write them')
  .action(async (paths, flags) => printText((await split(paths, flags)).join('\n')));

withMarketOptions(program.command('market'))
  .description('estimate a market’s μ and Σ, and compare portfolios of its assets')
  .argument('<file>', 'prices or returns by date, or an OR-Library file')
  .action(async (path, flags) => print(await market(path, flags), flags.json));

process.stdout.on('error', stopPrinting);

await program.parseAsync().catch((error) => fail(messageOf(error)));
