# What helps a user along, and is no step of a journey.
version: 1
rules:
  - id: copy/hints
    reason: Only a tooltip, a placeholder or a line of help.
    pattern:
      - attribute: "{alt,*placeholder,*tooltip,*tooltip{Text,Content,Label,Position,Placement,Disabled,ShowDelay,Class},hint,helpText}"
        except: "{on,is,has,show,hide,disable,enable}*"
      - attribute: title
        of: ~{a,abbr,button,div,i,iframe,img,input,label,li,p,span,td,th,time}
        # An imported `Button` may show its title.
        except: "**#*"
      - property: &hints "*{placeholder,tooltip,tooltipText,hint,helpText}"
        holds: wording
      - variable: *hints
        holds: wording
      - function: *hints
        except: "{set,on,handle,update,toggle,is,has,can,should,show,hide,use,render,create,replace,fill,parse,resolve,find}*"
        body: ^(?![\s\S]*(\basync\b|<\w))[\s\S]*(\breturn\b|=>\s*[^\s{])
      - element: ~{{Form,Field,Card,Dialog,Sheet,Drawer,AlertDialog}{,.}Description,Tooltip{,.}Content,matHint}
        chosen: true
        spreads: false
    examples:
      - |
        export const search = <input
          placeholder={wide ? t('long') : t('short')} />;
      - |
        export const day = <time
          title={formatInFull(date)} />;
      - |
        export const saveTooltip = computed(() =>
          locked.value ? t('locked') : t('save'), // here
        );
      - |
        export const help = <FormDescription>
          {t(hive ? 'help.edit' : 'help.add')} {/* here */}
        </FormDescription>;
    nearMisses:
      - |
        export const card = <Card
          title={hive.name} />;
      - |
        export const chart = <Chart
          showTooltip={points > 1} />;
      - |
        export const weight = <CardDescription>
          {hive.weight} {/* here */}
        </CardDescription>;

  - id: copy/links
    reason: Only leads to documentation, or to a page outside the app.
    pattern:
      - text: ^https?://(?!api\.|[^/]*(localhost|googleapis|docs\.google|\$\{))(?!.*/(api/v?\d|oauth2?/|authorize))((docs?|help|support|wiki|learn|blog|community|forum|developers?)\.|[^\s?]*/(docs?|documentation|help|guides?|manual|wiki|faq|blog|changelog|privacy|terms)\b|(www\.)?(discord\.gg|opencollective\.com|ko-fi\.com|patreon\.com|buymeacoffee\.com|(github|twitter|x)\.com/(?!login)[\w./-]+$))|^\$\{[\w.]*([dD]ocs|DOCS|[dD]ocumentation|[hH]elp|HELP|[wW]iki|WIKI)_?(([bB]ase|BASE)_?)?(Url|URL|Link|LINK)\}
        filled: true
        spreads: false
      - property: &links "*{doc,docs,documentation,help,learnMore,support,guide,faq,wiki,changelog,privacy,privacyPolicy,terms}{Url,Link,Href}"
        holds: message
        spreads: false
      - variable: *links
        holds: message
        spreads: false
      - element: ~{a,*Link,*Button,*Btn,Anchor,Link.*}
        tag: \s(href|to)=\{?["'`](https?://(?![^"'`]*(\{|oauth|authorize|login|checkout))|https?://[^"'`{]*\b(docs?|help)\b|mailto:\w)|href\]?=["{][`$\{]*[\w.]*([dD]ocs|DOCS|[dD]ocumentation|[hH]elp|HELP)
        chosen: true
        spreads: false
    examples:
      - |
        export const pages = {
          swarms: 'https://apiary.example/docs/swarms', // here
        };
      - |
        export const pages = {
          swarms: `${helpUrl}/swarms`, // here
        };
      - |
        export const more = <nav>
          <a href="https://bees.example/">{t('more')}</a> {/* here */}
          <Menu />
        </nav>;
    nearMisses:
      - export const scales = 'https://api.bees.example/docs';
      - |
        export const more = <nav>
          <a href="/hives">{t('hives')}</a> {/* here */}
          <Menu />
        </nav>;
      - |
        save({
          docUrl: upload.url, // here
        });
