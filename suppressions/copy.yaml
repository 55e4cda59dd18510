# Words for people to read. Which of them are shown, and the values in them, are not arid.
version: 1
rules:
  - id: copy/text
    reason: Only words for a person to read.
    pattern:
      - text: ^\s*\W?\p{Lu}[\p{L}'’,]* [\p{L}\d'’,-]+( \S|[.!?…]+$)
        spreads: false
      # Words in a script that has no capitals or no spaces, unless as short as the name of a state, a sentence in Cyrillic or Greek, or an emoji.
      - text: '[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]{5}|[\p{sc=Cyrillic}\p{sc=Greek}]{2} \p{L}|^[\p{Emoji_Presentation}\p{RI}]'
        spreads: false
      - variable: "*{msg,message,label,title,description,placeholder,tooltip}"
        holds: text
        spreads: false
      - element: ~{p,span,h1,h2,h3,h4,h5,h6,b,i,em,strong,small,label,legend,caption,th,dt,title,text,typography,trans,formattedMessage,i18nT,*title,*heading,*description,*label,tooltipContent,tableHead,table.head,*.title,*.description,*.label}
        holds: text
        spreads: false
      - content: \p{L}
        spreads: false
      - attribute: &labels "{*label,*title,*description,*placeholder,alt,*tooltip,*hint,helperText,caption,*heading,slogan,tagline,attribution,text,*message,msg,*caption,{short,long,detail}Desc,*{help,empty,button,btn,confirm,cancel,loading,ok,submit,error,success,warning,info,header,footer,link,action,noData,noResults}{Text,Txt}}"
        except: [optionLabel, itemLabel, itemTitle, bindLabel]
        holds: text
        spreads: false
      - attribute: ["aria-{label,hidden}", tabIndex]
        keep: .
        spreads: false
      - property: [header, headerName, subheader, displayName, cta, desc]
        holds: words
        spreads: false
      - property: [name, group, section, question, answer]
        holds: words
        within: table
        spreads: false
      - attribute: [header, subheader, legend, desc]
        holds: words
        spreads: false
      - property: [features, benefits, perks, highlights, bullets]
        holds: words
      # The names of languages.
      - property: "{ar,bg,ca,cs,da,de,el,en,es,et,fa,fi,fr,he,hi,hr,hu,it,ja,ko,lt,lv,nb,nl,pl,pt,ro,ru,sk,sl,sr,sv,th,tr,uk,vi,zh}{,US,GB,BR,PT,CN,TW,DE,FR,ES}"
        holds: words
        spreads: false
      # A singular or a plural.
      - code: "$COUNT === 1 ? $ONE : $MORE"
        where: &plural
          $COUNT: ~**.{length,size,*count,total*}
          $ONE: ['"**"']
          $MORE: ['"**"']
        except: &address ['"/**"']
        spreads: false
      - code: "$COUNT !== 1 ? $MORE : $ONE"
        where: *plural
        except: *address
        spreads: false
      - code: "$COUNT > 1 ? $MORE : $ONE"
        where: *plural
        except: *address
        spreads: false
      # These tie words to what they describe, for a screen reader.
      - attribute: aria-{labelledby,describedby,controls,invalid,busy,live,atomic,haspopup,required,roledescription,valuetext}
      - code: $_.setAttribute($NAME, $_)
        where:
          $NAME: '"aria-{labelledby,describedby,controls}"'
      - attribute: id
        of: ~{*title,*description,h1,h2,h3,h4}
      - property: *labels
        holds: text
        spreads: false
      - property: [summary, detail, header, content]
        of: ~**.{toast*,*messageService,confirmationService,notifications,notify}{,.*}
        holds: text
        spreads: false
      # What a schema or a tool says of itself.
      - argument: 1
        of: ~**.{describe,openapi,meta}
      - call: "@nestjs/swagger#{Api*,DocumentBuilder**}"
      - property: "{readOnly,destructive,idempotent,openWorld}Hint"
      - attribute: [spellCheck, autoCorrect, autoCapitalize]
      - attribute: [role, autoComplete, rel, target, loading, decoding, i18n, "i18n-*"]
        holds: literal
    examples:
      - export const hint = 'Try another search term';
      - |
        export const plan = { price, benefits: [
          '5 GB of photos', // here
        ] };
      - export const hint = '称量每个蜂箱';
      - |
        export const columns = [{ field: 'weight',
          name: 'Hive weight', // here
        }];
      - |
        export const languages = {
          sv: 'Svenska', // here
        };
      - "export const unit = hives.length === 1 ? 'hive' : 'hives';"
      - |
        export const choices = [{ value: 0,
          name: i18n.t('hives.any').toString(), // here
        }];
      - field.setAttribute('aria-describedby', hintId);
      - |
        import { m } from '$lib/paraglide/messages';
        export const page = {
          title: m.hives_title, // here
        };
      - |
        export const weight = z.number().describe(
          ['in kilos', 'with the frames'].join(', '), // here
        );
      - |
        export const tool = {
          readOnlyHint: true, // here
        };
      - |
        export const help = `
          Weigh each hive in the evening. // here
        `;
      - |
        export const note = <Alert>
          <AlertDescription> {/* here */}
            <Trans t={t} i18nKey="swarm" />
          </AlertDescription>
        </Alert>;
      - |
        export const field = <input
          spellCheck={false} />;
      - |
        export const form = <Field
          label="Name" />;
      - |
        export const page = {
          title: `Apiary | ${t('hives')}`, // here
        };
      - |
        export const question = {
          okTxt: T.HIVE.REMOVE, // here
        };
      - |
        export const field = <Field
          aria-describedby={hintId} />;
      - |
        export const hint = <FieldDescription
          id={hintId} />;
      - |
        export const intro = <div>
          <h2 className="big">Your hives</h2> {/* here */}
        </div>;
      - |
        export const card = <Card>
          <CardHeader> {/* here */}
            <CardTitle><Trans i18nKey="hives" /></CardTitle>
          </CardHeader>
        </Card>;
    nearMisses:
      - |
        export const card = <Card>
          <CardFooter> {/* here */}
            <Button><Trans i18nKey="save" /></Button>
          </CardFooter>
        </Card>;
      - |
        // file: Field.svelte
        <label>Name <input
          value={name} /></label>
      - "export const state = paid ? 'Paid in full today' : 'Not paid at all';"
      - |
        roles.find({ where: { active: true,
          name: 'Keeper', // here
        } });
      - |
        export const routes = [{ component: Hives,
          name: 'Hives', // here
        }];
      - export const state = '已支付';
      - |
        export const plan = { price, features: [
          'sso', // here
        ] };
      - "export const state = level === 1 ? 'guest' : 'boss';"
      - if (error.message === 'No such user here') retry();
      - export const total = <p>Total {price * count}</p>;
      - |
        export const form = <Field
          label={name} />;
      - |
        export const page = {
          title: `Apiary | ${hive.name}`, // here
        };
      - export const pay = <button>Pay now</button>;

  - id: copy/error-message
    reason: Only words an error's message. That it is thrown is not arid.
    pattern:
      - argument: any
        of: ~**
        except: ~*{Response,Redirect}*
        holds: diagnostic
      - variable: "*"
        holds: diagnostic
      - argument: 1
        of: &errors ~**.*{Error,Exception}
        holds: message
        spreads: false
      - argument: 2
        of: *errors
        holds: message
        spreads: false
      - argument: 3
        of: *errors
        holds: message
        spreads: false
      - property: [message, statusMessage, detail, description]
        of: [*errors, ~error]
        holds: message
        spreads: false
      - function: defaultMessage
      - property: [cause, context, meta, extra, details, stack]
        of: *errors
      - property: "*"
        except: ["*{error,errors,issues}", "*{url,to}"]
        of: *errors
        holds: diagnostic
        spreads: false
      - property: [code, path]
        of: ~**.addIssue
      - call: http-status-codes#getReasonPhrase
        spreads: false
      - code: $_.message || $LITERAL
        spreads: false
      - code: $_.message ?? $LITERAL
        spreads: false
      - code: "$A instanceof Error ? $A.message : $_"
        spreads: false
      - code: "$A instanceof Error ? $A : new Error($$$)"
        spreads: false
      - text: ^[A-Z]\w+(Error|Exception)$
        spreads: false
      - code: this.name = $NAME
        where:
          $NAME: '"*{Error,Exception}"'
    examples:
      - |
        export class IsWeight { defaultMessage({ property }) {
          return `${property} is over ${LIMITS.join(' or ')}`; // here
        } }
      - |
        const text = `Hive ${id} is full`; // here
        if (full) throw new ConflictException(text);
      - |
        export function refuse(size) { throw new RangeError(
          `Expected 12 bytes, got ${size + 1}`, // here
        ); }
      - |
        export function refuse(scale, body) { throw new Unreadable(
          String(body || '{}'), // here
          'The scale sent no weight',
        ); }
      - |
        export class Swarmed extends Error {
          name = 'SwarmedError'; // here
        }
      - |
        export const fail = (cause) => reject(
          cause instanceof Error ? cause : new Error(String(cause)), // here
        );
      - |
        export const refuse = (ctx) => ctx.addIssue({
          code: 'custom', // here
        });
      - |
        export function refuse(order) { throw new ApiError({
          context: { id: order.id }, // here
        }); }
      - |
        export function refuse(hive) { throw new AppError('The hive is full', {
          excess: hive.frames - 10, // here
        }); }
      - |
        export function refuse(hive) { throw new Error([
          'The hive is full.',
          `Frames: ${hive.frames}`, // here
        ].join(' ')); }
      - |
        export function refuse(hive) {
          const excess = hive.frames - 10; // here
          throw new Error(`The hive has ${excess} frames too many`);
        }
    nearMisses:
      - |
        const text = `Hive ${id} is full`; // here
        show(text);
        if (full) throw new ConflictException(text);
      - |
        export function check(hive) {
          const excess = hive.frames - 10; // here
          if (excess > 0) throw new Error(`The hive has ${excess} frames too many`);
        }
      - |
        export function refuse(hive) { throw new AppError('The hive is full', {
          status: hive.locked ? 423 : 409, // here
        }); }
      - |
        export function refuse() { throw new ApiError({
          status: 404, // here
        }); }
      - |
        export function refuse(reply) { throw new Unreadable(
          reply.status ?? 502, // here
          'The scale sent no weight',
        ); }
      - export function refuse() { throw new Error('No such order'); }

  - id: copy/translation
    reason: Only holds or looks up translated words.
    pattern:
      - call:
          &lookups [
            "~{,this.,i18n.,i18n.global.,i18next.,intl.,ctx.}{t,tc,translate,formatMessage,localize}",
            ~**.translate*.instant,
            "~{use,get}{Translations,I18n,ScopedI18n}()",
            ~m.*,
            ~t.rich,
            ~LL.**,
            ~$_,
            "svelte-i18n#{_,t}",
          ]
        keep: .
        holds: text
        spreads: false
      - argument: 1
        of: *lookups
        holds: text
        spreads: false
      - call:
          - "{i18next,react-i18next,next-i18next,vue-i18n,svelte-i18n,next-intl,next-intl/*,react-intl,@lingui/**}#**.{addResource*,addMessages,defineMessage*,mergeLocaleMessage,setLocaleMessage,useTranslation*,getTranslations,useI18n,useLingui,useIntl}"
          - ~{useTranslation,useTranslations,useTranslate,useI18n,getTranslation,getTranslations}
          - ~**.translate*.setTranslation
          - ~{i18n,i18next}.{addResource*,addMessages,mergeLocaleMessage,setLocaleMessage}
      - element: ~{i18nT,i18n}
        chosen: true
        spreads: false
      - text: ^(labels?|tooltips?|placeholders?|hints?)(\.[\w-]+)+$(?<!ed)|^[A-Z_]+(\.[A-Z][A-Z\d_]*)+$(?<!ED)
        spreads: false
      - attribute: [i18nKey, defaults, defaultMessage, keypath]
        holds: text
        spreads: false
      - code: __($LITERAL)
        spreads: false
      - property: "{label,title,description,message,i18n,translation}Key"
        holds: text
        spreads: false
      - attribute: [t, i18n, ns]
        of: ~Trans
        spreads: false
      - attribute: id
        of: ~FormattedMessage
        holds: text
        spreads: false
      - property: [resources, messages, translations]
        of: ["{i18next,vue-i18n,svelte-i18n}#**", "~{createI18n,i18n**.init,i18next**.init}"]
      - file:
          - "**/{locale,locales,i18n,l10n,lang,langs,languages,translations,dictionaries}/**/[a-z][a-z]{,[-_]??,[-_]????}{.*,/**}"
          - "**/messages/{en,de,fr,es,it,pt,nl,pl,ru,ja,ko,zh}{,[-_]??}{.*,/**}"
    examples:
      - |
        export const empty = <Empty>
          {t('hives.none')} {/* here */}
        </Empty>;
      - |
        // file: Hives.vue
        <template><div><v-list-item-title>{{ $t('hives') }}</v-list-item-title></div></template>
      - |
        // file: Hives.vue
        <template><div><i18n-t keypath="more"><a href="/more">{{ $t('here') }}</a></i18n-t></div></template>
      - |
        const tMenu = useTranslations('menu');
        export const item = <Item onClick={refresh}>
          {tMenu('refresh')} {/* here */}
        </Item>;
      - |
        export const words = {
          busy: () => m.please_try_again(), // here
        };
      - |
        // file: Hives.vue
        <template><div>{{ __('No hives') }}</div></template>
      - |
        // file: Hives.svelte
        <div>{$_('hives.none')} {$LL.hives.hint()}</div>
      - |
        export const empty = <Empty>
          {intl.formatMessage({ id: 'hives.none' })} {t.rich('hives.hint')} {/* here */}
        </Empty>;
      - |
        export const tab = {
          label: t(labels.hives), // here
        };
      - |
        export const tab = {
          labelKey: 'hives.title', // here
        };
      - |
        export const none = <Trans
          i18nKey="noDates" />;
      - |
        export const none = <Trans
          i18n={i18n} />;
      - |
        // file: src/locales/de/hives.ts
        export default { weight: 'Gewicht' };
    nearMisses:
      - "export const state = t(late ? 'loan.late' : 'loan.out');"
      - export const critical = tScore('two-sided');
      - "export const left = t('days', { count: due - today });"
      - |
        // file: src/i18n/detect.ts
        export const pick = (wanted) => wanted.slice(0, 2);

  - id: copy/translation-table
    reason: A table of translated words, with no logic in it.
    pattern:
      file: "**/{locale,locales,i18n,l10n,lang,translations}/**"
    exceptFilesWith:
      [
        '=>|\bfunction\b|\bif \(|\b(default|fallback|supported)_?(Locale|Lang|Lng)|\blocales\b|\bconst \w+ = \d|\bDEFAULT_(LOCALE|LANG)',
      ]
    examples:
      - |
        // file: src/translations/german.ts
        export default { weight: 'Gewicht' };
    nearMisses:
      - |
        // file: src/i18n/settings.ts
        export const defaultLocale = 'en';
      - |
        // file: src/i18n/constants.ts
        export const DEFAULT_LANGUAGE = 'en';
