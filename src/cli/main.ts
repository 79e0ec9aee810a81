#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../core/refusal';
import { engineVersion } from '../engine/version';
import { userCase } from './case';
import { evaluate } from './evaluate';
import { fetchable, fetchDataset } from './fetch';
import { withReadOptions } from './files';
import { inspect } from './inspect';
import { market, withMarketOptions } from './market';
import { count, withStudyOptions } from './openStudy';
import { fail, print, printText, stopPrinting } from './output';
import { serve } from './serve';
import { split } from './split';

const files = 'files, archives or folders that belong together';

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
  .description('show one user’s two portfolios and each rule’s choice')
  .argument('<files...>', files)
  .requiredOption('--user <id>', 'the user, by the file’s id')
  .option('--figure <file>', 'write the user’s panel as SVG')
  .option('--rule <name>', 'the rule that gives the verdict: Mean, Var, Lin, Quad or Dom')
  .action(async (paths, flags) => print(await userCase(paths, flags), flags.json));

withStudyOptions(program.command('evaluate'))
  .description('say whether personalizing pays and for whom, and score every policy')
  .argument('<files...>', files)
  .option('--adaptive', 'add the rows in which each user has their own b')
  .option('--repeats <n>', 'add means and spreads over this many seeds', count)
  .option('--report <file>', 'write the answer as one page, to a .pdf or an .html file')
  .option('--over-time', 'add the same comparison at several successive cuts')
  .option('--per-user <file>', 'write each user’s scores as CSV')
  .option('--recommendations <file>', 'write the lists that Auto serves as CSV')
  .option(
    '--as-scored',
    'for --recommendations: the lists that were scored, without training again on all rows',
  )
  .action(async (paths, flags) => print(await evaluate(paths, flags), flags.json));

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
