# Settings that connect the app to its surroundings, and change nothing that a journey can see.
version: 1
rules:
  - id: plumbing/static-cache
    reason: Only says how long a browser may keep a public file.
    pattern:
      - property: [maxAge, immutable, etag, lastModified, cacheControl]
        of: ["express#static", "serve-static#", "sirv#", "koa-static#"]
      - text: ^(?=.*max-?age=[1-9])(?=.*\b(public|s-maxage|immutable|stale-while))[\w=, -]+$
      - code: $_.setHeader($NAME, $VALUE)
        where: &cached
          $NAME: '"Cache-Control"'
          $VALUE: '"public**"'
      - code: $_.set($NAME, $VALUE)
        where: *cached
    examples:
      - res.setHeader('Cache-Control', 'public, max-age=86400');
      - |
        import express from 'express';
        app.use(express.static('build', {
          immutable: true }));
    nearMisses:
      - res.setHeader('Cache-Control', 'private, no-store');
      - |
        res.cookie('session', id, {
          maxAge: days * 86400 });

  - id: plumbing/api-version
    reason: Only pins the version of an outside service.
    pattern:
      - property: apiVersion
        of: "{stripe,aws-sdk,@aws-sdk/*,@sanity/client,next-sanity}#**"
    examples:
      - |
        import Stripe from 'stripe';
        export const stripe = new Stripe(key, {
          apiVersion: '2025-01-27' });
    nearMisses:
      - |
        res.json({
          apiVersion: 2 });

  - id: plumbing/dev-server
    reason: Only sets up the development server.
    pattern:
      - property: [server, middlewareMode, appType, hmr]
        of: vite#createServer
    examples:
      - |
        import { createServer } from 'vite';
        const vite = await createServer({
          server: { middlewareMode: true } });
    nearMisses:
      - |
        connect({
          server: region + 1 });

  - id: plumbing/dev-tools
    reason: Only lets a developer look inside the app.
    pattern:
      - element: ~*Devtools{,Panel}
      - call: ["~{provideStoreDevtools,StoreDevtoolsModule.*}", "@nestjs/swagger#SwaggerModule.*"]
    examples:
      - |
        export const app = <Provider><Hives />
          <ReactQueryDevtools initialIsOpen={false} /> {/* here */}
        </Provider>;
      - "provideStoreDevtools({ maxAge: 25 });"
    nearMisses:
      - export const app = <Tools open={false} />;

  - id: plumbing/server
    reason: Only makes a server's answers smaller, or its shutdown tidy.
    pattern:
      - code: $_.use($COMPRESS($$$))
        where:
          $COMPRESS: "{compression,koa-compress}#"
      - call: ~app.enableShutdownHooks
    examples:
      - |
        import compression from 'compression';
        app.use(compression());
    nearMisses:
      - app.use(session());

  - id: plumbing/injection
    reason: Only tells Angular or Nest what to hand to a provider.
    pattern:
      - property: [provide, deps, inject, multi, useExisting]
    # Only for a file that imports one of the two.
    exceptFilesWith: ['^(?![\s\S]*@(angular|nestjs)/)']
    examples:
      - |
        import { APP_INITIALIZER } from '@angular/core';
        export const start = {
          provide: APP_INITIALIZER, // here
        };
    nearMisses:
      - |
        export const picker = {
          multi: true, // here
        };

  - id: plumbing/wiring
    reason: Only hands a service, a method or a part of the address to the code that needs it.
    pattern:
      - code: $_.$NAME = $_.$NAME.bind($_)
      - call: &injects ~**.{injector,moduleRef}.{get,resolve}
        spreads: false
      - code: $_ = $INJECT($$$)
        where:
          $INJECT: *injects
      - argument: 1
        of: "@nestjs/*#{Param,Inject*}"
    examples:
      - this.weigh = this.scales.weigh.bind(this.scales);
      - this.scales = injector.get(Scales);
    nearMisses:
      - this.weigh = this.scales.tare.bind(this.scales);
      - injector.get(Scales).tare();

  - id: plumbing/mocks
    reason: Only stands in for a part of the app in its tests.
    pattern:
      file: ["**/{mock,mocks,test-utils,test-helpers}/**", "**/*.mock.*"]
    paths: ["!**/{api,routes,pages}/**"]
    examples:
      - |
        // file: src/database/mock/rows.ts
        export const size = rows + 1;
    nearMisses:
      - |
        // file: src/mock-exam/score.ts
        export const size = rows + 1;

  - id: plumbing/modules
    reason: Only says which modules of Angular or Nest the app is made of, and sets them up.
    pattern:
      - call: ~*Module.{forRoot,forFeature,forChild,register*}{,Async}
        # These hold routes and limits.
        except: ~{Router,Throttler,Multer}Module.*
        wraps: callbacks
        spreads: false
      - call: ~{imports,providers,controllers}.push
        spreads: false
    # Only for a file that declares a module.
    exceptFilesWith: ['^(?![\s\S]*@(Ng)?Module\()']
    examples:
      - |
        const imports = [
          QueueModule.forRoot([Topic.Weighing, Topic.Harvest]), // here
        ];
        @Module({ imports }) export class Apiary {}
      - |
        providers.push(...ofScales); // here
        @Module({ providers }) export class Apiary {}
    nearMisses:
      - |
        const imports = [
          ThrottlerModule.forRoot([{ limit: 10 }]), // here
        ];
        @Module({ imports }) export class Apiary {}
      - providers.push(chosen);

  - id: plumbing/test-id
    reason: Only names an element for tests.
    pattern:
      - property: [testId, dataTestId]
        holds: literal
    examples:
      - |
        export const choice = {
          testId: 'export-hives', // here
        };
    nearMisses:
      - |
        export const result = {
          testId: exam.id, // here
        };

  - id: plumbing/seed-script
    reason: A script that prepares a developer's database, and is no part of the running app.
    pattern:
      - file: ["**/{prisma,db,database}/{seed,setup}.{js,mjs,cjs,ts,mts}"]
    exceptFilesWith: ['\bexports?\b']
    examples:
      - |
        // file: prisma/seed.ts
        await createUsers(count + 1);
    nearMisses:
      - |
        // file: src/plants/seed.ts
        await sow(count + 1);
      - |
        // file: src/db/setup.ts
        export const size = pools + 1;

  - id: plumbing/dev-script
    reason: A developer's script that runs other programs or writes files, and is no part of the running app.
    pattern:
      - file: "**/{scripts,tools}/**"
    exceptFilesWith: ['\bexports?\b|\b(listen|serve)\(', '^(?![\s\S]*\b(child_process|writeFile(Sync)?)\b)']
    examples:
      - |
        // file: src/scripts/flowers.js
        writeFileSync('flowers.json', JSON.stringify(flowers));
      - |
        // file: tools/lint.js
        import { execFileSync } from 'node:child_process';
        execFileSync('npm', ['run', 'lint']);
    nearMisses:
      - |
        // file: scripts/cart.js
        show(count + 1);

  - id: plumbing/lint-rule
    reason: A rule for the linter, and no part of the running app.
    pattern:
      - file: "**/{eslint,stylelint,lint}-{rules,local-rules,plugin*}/**"
    examples:
      - |
        // file: eslint-rules/depth.js
        export const most = depth + 1;
    nearMisses:
      - |
        // file: src/rules/depth.js
        export const most = depth + 1;

  - id: plumbing/migration
    reason: Changes the database's schema once, and a break of it would outlast the run.
    pattern:
      - file:
          - "**/{,*[-_]}migration{,s}/**/{,v,V,m,M,Migration}[0-9]*"
          - "{,**/db/,**/database/,**/prisma/,**/drizzle/,**/knex/,**/typeorm/,**/sequelize/}{migrate,migrations}/**"
          - "**/{data,db,schema}[-_]migrations/**"
      - property: [migrations, migrationsTableName, migrationsFolder]
        of: ["{typeorm,knex,drizzle-orm/**}#**"]
      - call:
          - ~**.schema.{create*,alter*,drop*,rename*,table,raw}{,()**}
          - ~queryInterface.{create*,add*,remove*,change*,rename*,drop*}
          - ~queryRunner.{create*,add*,drop*,change*,rename*}
        except: ~queryRunner.createQueryBuilder
    examples:
      - await knex.schema.alterTable('hives', (table) => table.dropColumn('year'));
      - |
        // file: db/migrations/20240101_orders.js
        exports.up = (knex) => knex.schema.createTable('orders', columns);
    nearMisses:
      - |
        // file: src/migrations/list.ts
        export const size = birds + 1;

  - id: plumbing/migration-steps
    reason: Changes the database's schema once, and a break of it would outlast the run.
    pattern:
      - file: "**/{migrate,migration,migrations}/**"
    # Only for a file that has an `up` or a `down`, or that changes a table.
    exceptFilesWith: ['^(?![\s\S]*(\b(up|down)\s*[(=:]|\b(ALTER|CREATE|DROP) (TABLE|INDEX)))']
    examples:
      - |
        // file: src/migrations/queens.ts
        export const up = (db) => db.fill('year', 2000 + 24);
    nearMisses:
      - |
        // file: src/migrations/list.ts
        export const size = birds + 1;

  - id: plumbing/migration-class
    reason: Changes or fills the database once, and a break of it would outlast the run.
    pattern:
      - file: "**/*.{ts,js,cjs,mjs}"
    # Only for a file that declares a migration or a seeder of TypeORM or MikroORM, or exports an `up` for a schema builder.
    exceptFilesWith:
      - '^(?![\s\S]*(\bclass \w+ (implements (MigrationInterface|Seeder)|extends (Migration|Seeder))\b|\bexport(s\.| \w+ | async function )up\b[\w =]*\((pgm|knex|queryInterface)\b))'
    examples:
      - |
        // file: db/005-slug.js
        exports.up = (pgm) => pgm.createIndex('hives', 'slug', { unique: true });
      - |
        // file: src/changes/add-queen.ts
        export class AddQueen implements MigrationInterface { up(runner) { runner.query(sql); } }
    nearMisses:
      - |
        // file: src/votes.js
        exports.up = (post) => post.votes + 1;
      - |
        // file: src/birds/route.ts
        export class Route implements MigrationPath { days = weeks * 7; }

  - id: plumbing/index
    reason: Only makes the database's queries faster.
    pattern:
      - call: ["drizzle-orm/*#index{,()**}"]
    examples:
      - |
        import { index } from 'drizzle-orm/pg-core';
        export const indexes = (hive) => [
          index('by_year').on(hive.year), // here
        ];
    nearMisses:
      - |
        import { uniqueIndex } from 'drizzle-orm/pg-core';
        export const indexes = (hive) => [
          uniqueIndex('by_name').on(hive.name), // here
        ];

  - id: plumbing/native-build
    reason: Sets up the native build of a mobile app, and never runs in the app.
    pattern:
      - call: ["{@expo/config-plugins,expo/config-plugins}#**"]
    examples:
      - |
        import { withInfoPlist } from '@expo/config-plugins';
        export default (app) => withInfoPlist(app, (plist) => plist.add(modes + 1));
    nearMisses:
      - export default (app) => withSession(app, (user) => user.visits + 1);

  - id: plumbing/prop-types
    reason: Only makes the framework warn a developer of a wrong prop.
    pattern:
      - property: propTypes
      - property: [type, required, validator]
        of: ["vue#defineComponent", "~defineComponent"]
    examples:
      - |
        Price.propTypes = {
          amount: PropTypes.number.isRequired };
      - |
        export default defineComponent({ props: { amount: {
          type: Number } } });
    nearMisses:
      - |
        export default defineComponent({ props: { amount: {
          default: 1 } } });
