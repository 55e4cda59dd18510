# How things look. Whether they are shown at all is behaviour.
version: 1
rules:
  - id: styling/classes
    reason: Only chooses how something looks.
    pattern:
      - attribute: [class, "*className", classNames, classes, tw]
        keep: &hides >-
          (?<![\w:-])(is-|d-)?(hidden|invisible|hide|sr-only|d-none|opacity-0|scale-0|(max-)?[wh]-0(?!\.)|pointer-events-none)(?![\w-])|\b(display|visibility)\s*([:,}]|$)|['"]none['"]|(\?|&&) ['"](show|(is-|modal-)?open)['"]|\b(show|modal-open)['"]?:|\? [^?]*translate-[xy]-full|\b(opacity|[hH]eight): [^,?]+\? (0 : (1|'auto')|(1|'auto') : 0)(?![.\d])
      - call:
          - "{clsx,clsx/lite,classnames,classnames/*,classcat,class-variance-authority,cva,tailwind-merge,tailwind-variants}#**"
          - ~{cn,cx,clsx,classNames,twMerge}
        body: clsx|twMerge|[cC]lass|join\(
        keep: *hides
      # A list of Tailwind's or Bootstrap's classes, none of which hides anything.
      - text: ^(?=[^]*?(?<![^\s:])(-?([pm][xytrbl]?|[wh]|size|gap(-[xy])?|space-[xy]|(min|max)-[wh]|ring|grid-cols|col-span)-([\d.]+|\[\S+\]|full|auto)|text-(xs|sm|base|lg|\d?xl|center|left|right|white)|font-(medium|semibold|bold|mono)|(items|justify)-(center|between|start|end)|(rounded|shadow)-(none|sm|md|lg|\d?xl|full)|flex-(col|row|wrap)|cursor-[a-z-]+|(bg|text|border|btn)-(transparent|primary|secondary|muted|accent|destructive|danger|success|warning|info)[\w/-]*)(?!\S))(?![^]*(?<![\w:-])(hidden|invisible|sr-only|d-none|(opacity|scale|w|h|max-h)-0|pointer-events-none)(?![\w.-]))[^A-Z<;]*$
    examples:
      - |
        export const tab = <a
          className={index === 0 ? 'tab first' : 'tab'} />;
      - |
        export const tabs = (
          <div className={count > 3 ? 'row tight' : 'row'}> {/* here */}
            <Tabs />
          </div>
        );
      - |
        export const look = [
          'mx-auto w-[80px] text-center', // here
          extra,
        ];
      - |
        import join from 'clsx';
        export const look = join('tab', index > 0 && 'ruled');
    nearMisses:
      - "export const side = <aside className={count > 0 ? 'w-64' : 'w-0'} />;"
      - "export const panel = <div className={count > 0 ? 'block' : 'hidden'} />;"
      - "export const look = count > 0 ? 'flex p-2' : 'hidden p-2';"
      - panel.classList.toggle('open', count > 0);
      - "export const menu = <div className={cn('dropdown', count > 0 && 'show')} />;"
      - "export const drawer = <div className={count > 0 ? 'translate-x-0' : '-translate-x-full'} />;"

  - id: styling/styles
    reason: Only chooses how something looks.
    pattern:
      - attribute: [style, styles, "*Style", sx, css]
        keep: *hides
      - call:
          - "{styled-components,styled-components/*,@emotion/*,@stitches/*,@vanilla-extract/*,@stylexjs/*,@linaria/*,goober}#**"
          - "@mui/{material,material/styles,system,styles}#{styled,makeStyles,createTheme,alpha}**"
          - react-native#StyleSheet.create
        keep: *hides
      - property:
          [
            "*color",
            "background*",
            "border*",
            "font*",
            "margin*",
            "padding*",
            "*shadow",
            "outline*",
            "transition*",
            "animation*",
            cursor,
            opacity,
            lineHeight,
            letterSpacing,
            textAlign,
            zIndex,
            "{position,top,right,bottom,left,inset,transform*,translate,scale,rotate,filter,gap,flex*,grid*,align*,justify*,objectFit,text*,scroll*,touchAction,colorScheme,userSelect,whiteSpace,willChange,overflow*}",
          ]
        of: ~**.style
      - code: $_.style.setProperty($NAME, $$$)
        where:
          $NAME: '"--**"'
      # The style props of component libraries. Those that could as well be data count only when they are spelt out.
      - attribute:
          - "{viewBox,xmlns,clipRule,preserveAspectRatio}"
          - "{color,{icon,text,bg}Color,colorScheme,variant,elevation,shadow,boxShadow,rounded,hover,opacity,zIndex,lineHeight,textAlign}"
          - "{padding,margin,border}{,X,Y,Top,Right,Bottom,Left,Inline,Block,Radius,Color,Width}"
          - "{gap,gapX,gapY,rowGap,columnGap,spacing,bg,background,backgroundColor,font{Size,Weight,Family}}"
          - "{justify,justifyContent,align{Items,Self,Content},flex{,Grow,Shrink,Basis,Direction,Wrap},grid{Template,Column,Row}*}"
          - "{min{Width,Height,W,H},overflow{,X,Y},sideOffset,alignOffset,fullWidth,stroke*,fill,fillRule}"
      - attribute: ["{p,m}{,x,y,t,r,b,l}", "{size,weight,direction,align,side,placement,position,wrap,radius,distance}"]
        holds: literal
      - attribute:
          - "*{Color,Variant,Placement,Padding,Radius,Opacity,Animation,Transition}"
          - "{active,inactive,content,input,label,panel,style,wrapper,container,item,button,header,body,row,cell,custom}Class{,es}"
          - "{placement,side,align,orientation,estimateSize,collisionPadding}"
          - data-{slot,state,size,variant,active,disabled,selected,orientation}
        except: "{on,set,is,has,show,selected,default,initial,product}*"
        keep: *hides
      - attribute: size
        of: ~*icon*
      - property: [viewBox, "{th,td,cell,header,body,content,label,input,container}Style"]
        keep: *hides
      # How a chart is drawn.
      - property:
          - "{item,line,area,text,nameText,handle,shadow,cross}Style"
          - "{axisLine,axisTick,axisPointer,splitLine,splitArea,borderDash,tension,symbolSize,barWidth,barMaxWidth,barThickness}"
          - "{point,pointHover,hover}{Radius,BorderWidth}"
          - "{{background,border}Color,fontFamily,boxShadow,animationDuration,animationEasing}"
      - property: ["{,min,max}{width,height}", "{padding,margin}{X,Y}", padding, gap, lineHeight, shadowBlur]
        holds: constant
      - variable: "*{padding,fontSize,fontFamily,lineHeight,borderRadius,strokeWidth,opacity,zIndex}"
        except: "{set,on,handle,update,is,has}*"
      - variable: "{*{zoomBlur,animation,easing,confetti}*,{blur,spring,fade,glow,particle}{,In,Out}{Size,Radius,Steps,Count,Amount,Duration,Ms,Stiffness,Damping}}"
        holds: constant
      - variable: "*{{icon,avatar,font,dot,handle,marker}{Size,Radius},cornerRadius,spacing,{min,max}{Zoom,Scale},zoomStep}"
        holds: constant
      - text: \b(sans-serif|monospace)$|^\s*<svg\b
      # A value in CSS.
      - text: ^(var\(--|(calc|oklch|rgba?|hsla?|color-mix|cubic-bezier|(linear|radial)-gradient|translate(X|Y|3d)?|rotate|scale[XY]?)\(|\dpx (solid|dashed) )|^(\$\{[^}]+\}(px|r?em)|[1-9]\d?%|100%|#(fff|000))$
        filled: true
        spreads: false
      # A length in CSS, or the outline of a shape in SVG.
      - text: ^[1-9][\d.]*(px|r?em|d?v[hw])$|^[Mm] ?-?[\d.]+[ ,-][\d.]+[\d .,a-zA-Z-]{20,}$
        spreads: false
      - attribute: "{*{icon,avatar}Size,ripple,truncate,lineClamp,noWrap,dense,density,outlined,flat,compact,tile,cols,colSpan,rowSpan,xs,sm,md,lg,xl,c,fw,fz,ta}"
      - attribute: "{small,large,big,xSmall,bordered,borderless,striped,scrollable,ellipsis,animated,fluid,centered,circle,pill,raised,ghost,hideDetails,showArrow,overflowHidden,aspectRatio,fxFlex*,fxLayout*,objectFit,*TooltipPosition}"
      - attribute: ["*{width,height}", "{,max}{w,h}"]
        except: ["*bandwidth"]
        keep: '[?:]\s*\W?0(px)?\W?\s*(:|$)'
      - property:
          - "{*color,font{Size,Weight,Family},{padding,margin}{Top,Right,Bottom,Left},borderRadius,zIndex,*opacity,textAlign,align}"
          - "{icon,iconName,variant,background,class,*className,{css,style,panel,icon,btn,button,badge,cell,header,text,bg}Class{,es},{line,stroke,border}Width,behavior}"
        holds: literal
      - variable: "*{color,colour,className,classes,icon}"
        except: "{selected,chosen,picked}*"
        holds: literal
        keep: *hides
      - property: "*{collapsed,expanded,sidebar,panel,column,row}{Width,Height}"
        holds: constant
      - variable: "*{width,height,padding,margin,gap,zIndex,opacity,px}"
        except: "*{bandwidth,max*,min*,profit*}"
        holds: constant
      - property: [severity, variant, position, placement, life, duration, autoClose]
        of: ~**.{toast*,*messageService,snack*,notifications,notify}{,.*}
      - property: [type, level, status, color, appearance, duration, timeout]
        of: ~{,**.}{toast,notify,{add,show,push,set}{Toast,Notification,Snackbar,Alert}}
        holds: literal
        keep: .
      # A colour, or a list of classes with one of Tailwind's colours in it.
      - text: ^#(\p{AHex}{6}|\p{AHex}{8})$|^(rgb|hsl)a?\(|^(?!.*\b(hidden|invisible|opacity-0)\b)(?=.*\b(bg|text|border|ring)-[a-z]+-([1-9]00|50)\b)[\w :/.-]+$
      - attribute: [initial, animate, exit, transition, variants, layout, "while*"]
        of: ["{framer-motion,motion/*}#**", "~motion{,.*}"]
    examples:
      - |
        export const bar = <div
          style={{ width: share * 100 }} />;
      - row.style.marginTop = `${depth * 8}px`;
      - root.style.setProperty('--accent', tint);
      - export const ROW_HEIGHT = 48;
      - export class Panel { collapsedWidth = 3; }
      - |
        setAlert({ message,
          duration: 5000, // here
        });
      - export const topPadding = Math.max(labels, 10);
      - |
        export const series = {
          lineStyle: { type: dashed ? dash : solid }, // here
        };
      - |
        export const column = {
          minWidth: 120, // here
        };
      - |
        export const tip = <Tip
          placement={above ? 'top' : below} />;
      - |
        addNotification({
          type: 'error', // here
          message,
        });
      - |
        export const none = <td
          colSpan={7} />;
      - |
        dialogs.open(Editor, {
          minWidth: '40rem', // here
        });
      - export const tick = 'M4 12.5L9 17.5L20 6.5L18.5 5L9 14.5Z';
      - "export const palette = { light: '#f8fafc', dark: '#020617' };"
      - "export const badge = late ? 'bg-red-100 text-red-800' : 'bg-gray-100';"
      - |
        export const layer = {
          'line-width': 2.5, // here
        };
      - |
        export const row = <Row
          size={wide ? 'lg' : 'sm'} paddingY="3" />;
      - |
        import { motion as m } from 'framer-motion';
        export const card = <m.div
          initial={{ opacity: 0 }} />;
    nearMisses:
      - |
        resize({
          width: form.width, // here
        });
      - |
        createNotification({
          type: 'mention', // here
        });
      - "export const panel = <div style={{ display: count > 0 ? 'block' : 'none' }} />;"
      - "export const note = <div style={{ opacity: count > 0 ? 1 : 0 }} />;"
      - "panel.style.display = count > 0 ? '' : 'none';"
      - "product.color = stock > 0 ? chosen : fallback;"
      - |
        export const drawer = <Box
          height={open ? 'auto' : 0} />;
      - "drawer.style.height = open ? 'auto' : '0';"
      - |
        export const pager = <Pager
          size={perPage} />;
      - |
        export const form = <Editor
          initial={draft} />;

  - id: styling/props
    reason: Only declares a prop that says how a component looks.
    paths: "**/*.vue"
    pattern:
      - property: "{*{color,icon,width,height,className},{icon,avatar,font,button}Size,variant,dense,small,large,rounded,outlined,flat,elevation,scrollable}"
        holds: object
    examples:
      - |
        // file: Card.vue
        <script>export default { props: { iconSize: {
          default: 24, // here
        } } };</script>
    nearMisses:
      - |
        // file: Card.vue
        <script>export default { props: { pageSize: {
          default: 24, // here
        } } };</script>

  - id: styling/functions
    reason: Only works out a colour, a class, an icon or a size on the screen.
    pattern:
      - function:
          - "*{Color,Colour,ClassName,ClassNames,Style,Styles,Icon,IconName,Padding,FontSize,FontFamily,Opacity,Gradient}"
          - "*{css,icon,badge,button,text,bg,color,row,cell,status,border,container,wrapper,size}Class{,es}"
          - "*{badge,button,status}{Variant,Severity}"
          - "*{row,column,cell,label,header,footer,line,bar,chart,panel,menu,sidebar,container,content,text}*{Height,Width}"
          - "*{top,bottom,left,right}{Offset,Margin}"
        except: "{set,on,handle,update,change,select,toggle,apply,save,pick,is,has,can,should,show,use,validate,parse,fetch,load,find}*"
        # It gives a result at once, hides nothing, and is no route and no control.
        body: ^(?!@)(?![\s\S]*(\b(async|http\w*|hidden|invisible|display|visibility)\b|\son[A-Z]\w*=))[\s\S]*(\breturn\b|=>\s*[^\s{])
      # Sums on colours, which may ask the browser for one.
      - function: "{is{Dark,Light}{Color,Colour,Background},isColor{Dark,Light},*Luminance,*ContrastRatio,{hex,rgb,rgba,hsl,oklch}{To,2}{Hex,Rgb,Hsl,Oklch}*,lighten,darken}"
        acts: true
    examples:
      - export const isDarkColor = (grey) => grey < 128;
      - |
        export function broodColor(hive) {
          if (hive.frames > 8) return warm; // here
          return cold;
        }
      - |
        export class Chart { get labelHeight() {
          return Math.ceil(this.lines * 1.5); // here
        } }
      - |
        export const badgeClass = computed(() =>
          late.value ? warning : plain, // here
        );
    nearMisses:
      - |
        export function stackHeight(hive) {
          return hive.boxes * 24; // here
        }
      - |
        export function queenColor(hive) {
          hive.marked = true; // here
          return hive.year % 5;
        }
      - |
        export function rowClass(hive) {
          if (hive.empty) return 'hidden'; // here
          return 'row';
        }
