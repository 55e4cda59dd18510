// A switched decorator does what its mutant does, once TypeScript has compiled it.
import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { instrument } from '../../src/instrument/instrument.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { mutatedLines, planned } from '../plan/planned.js';

const source = `import { Controller, Get, HttpCode, Param, ParseIntPipe, UseGuards } from '@nestjs/common';
import { Max } from 'class-validator';
@Controller('lockers')
@UseGuards(Jwt, Staff)
export class Lockers {
  @Max(24)
  hours: number;
  @Get(':id')
  @ApiOperation({ summary: 'One locker' })
  @HttpCode(202) @Roles('admin')
  find(
    @Param('id', ParseIntPipe) id: number,
  ) {}
}`;

/** Each decorator that is applied when the class loads, with its arguments. */
function applied(code: string, on?: number): string[] {
  const log: string[] = [];
  const decorator = (name: string) =>
    Object.assign(
      (...values) =>
        () =>
          void log.push(`${name}(${values})`),
      { toString: () => name },
    );
  const anything = new Proxy({}, { get: (_, name) => decorator(String(name)) });
  const probe = Object.assign((site: number) => site === on, { differs() {} });
  const { outputText } = ts.transpileModule(code, {
    compilerOptions: { experimentalDecorators: true, emitDecoratorMetadata: true, module: ts.ModuleKind.CommonJS },
  });
  const globals = ['Jwt', 'Staff', 'ApiOperation', 'Roles'];
  Function(
    'require',
    'exports',
    '__waylay',
    'Reflect',
    ...globals,
    outputText,
  )(() => anything, {}, probe, { metadata: decorator('metadata') }, ...globals.map(decorator));
  return log;
}

test('guards, roles, validation, routes and pipes get a mutant, and descriptions get none', async () => {
  expect(mutatedLines(await planned(source, {}, 'lockers.ts'))).toEqual([
    '@UseGuards(Jwt)',
    '',
    '',
    "@Roles('admin')",
    "@Param('id') id: number,",
  ]);
});

test.each([
  ["import { Match } from './validators';", "@Match('password') again: string;", 1],
  ["import { Max } from 'class-validator'; import { Even } from '../rules';", '@Max(9)\n@Even()\nn: number;', 2],
  ["import { Max } from 'class-validator'; import { SizeDoc } from '../docs';", '@Max(9)\n@SizeDoc()\nn: number;', 1],
  ["import { Money } from './columns';", '@Money() price: number;', 0],
  ["import { BeforeInsert } from 'typeorm';", '@BeforeInsert() hash() {}', 1],
  ["import { BeforeRemove } from 'typeorm';", '@BeforeRemove() keep() {}', 0],
  ["import { ResolveField } from '@nestjs/graphql';", '@ResolveField() owner() {}', 1],
])('%s %s', async (imports, member, count) => {
  expect((await planned(`${imports}\nexport class A {\n${member}\n}`, {}, 'a.ts')).mutants).toHaveLength(count);
});

test('each switch does what its mutant does', async () => {
  const { mutants } = await planned(source, { perLine: 'all' }, 'lockers.ts');
  const sites = mutants.map((mutant, site) => ({ site, mutant }));
  const { code, forcedOnCode } = instrument({ path: 'lockers.ts', source }, sites, '');
  expect(applied(code)).toEqual(applied(source));
  for (const { site, mutant } of sites) {
    expect(applied(forcedOnCode[site] ?? code, site), mutant.description).toEqual(applied(applyEdit(source, mutant)));
    expect(applied(forcedOnCode[site] ?? code, site), mutant.description).not.toEqual(applied(source));
  }
});

test("the statements of a module's factory are code, and its lists are not", async () => {
  const module = `@Module({
    imports: [Lockers, Keys],
    providers: [{ provide: Gate, useFactory: (hours) => {
      if (hours.closed) lock(hours);
      if (process.env.DRY_RUN) return;
      sendReminderEmails(hours);
    } }],
  })
  export class App {}`;
  const file = await planned(module, {}, 'app.module.ts');
  expect(mutatedLines(file).slice(0, 1)).toEqual(['if (!hours.closed) lock(hours);']);
  expect(file.lines.find(({ line }) => line === 5)).toMatchObject({ kind: 'held-back' });
  const sites = file.mutants.map((mutant, site) => ({ site, mutant }));
  expect(instrument({ path: 'app.module.ts', source: module }, sites, '').unplaced).toEqual([]);
});
