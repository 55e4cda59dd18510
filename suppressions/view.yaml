# How a view is wired and kept fast. What it shows is not arid.
version: 1
rules:
  - id: view/refs
    reason: Only gets hold of an element, or checks that it is there yet.
    pattern:
      - attribute: [ref, innerRef, asChild, "bind:ref"]
      - code: if (!$_.current) return;
      - code: if (!$_.current) return null;
      - code: if (typeof window === 'undefined') return;
      - property: displayName
        of: ~*
        holds: literal
    examples:
      - |
        export const row = <section
          ref={strip} />;
      - |
        // file: Strip.svelte
        <Strip
          bind:ref />
      - |
        export function measure(strip) {
          if (!strip.current) return; // here
          show(strip.current.scrollTop);
        }
    nearMisses:
      - |
        export function pay(busy) {
          if (busy.current) return; // here
          charge();
        }

  - id: view/ids
    reason: Only names an element, so that a label can point at it.
    pattern:
      - attribute: [for, htmlFor, labelId, inputId]
      - attribute: id
        of: ~{input,textarea,select,label,p,span,small,Checkbox,Switch,SelectTrigger,RadioGroupItem}
      - call: ~{,React.}useId
    examples:
      - |
        export const name = <Input
          id={`${prefix}-name`} />;
    nearMisses:
      - |
        export const hive = <Hive
          id={chosen.id} />;

  - id: view/helper-elements
    reason: Only takes away an element that was made for a download, a copy or a measurement.
    pattern:
      - call: ["document.{createElement().remove,body.removeChild}"]
    # Only for a file that does one of these.
    exceptFilesWith: ['^(?![\s\S]*(\.download =|[''"]download[''"],|execCommand\(|getComputedStyle\())']
    examples:
      - |
        const link = document.createElement('a');
        link.download = name;
        link.remove();
    nearMisses:
      - |
        const row = document.createElement('li');
        row.remove();

  - id: view/focus
    reason: Only says where the focus goes when a dialog opens or closes.
    pattern:
      - property: [restoreFocus, autoFocus]
        of: ~**.*dialog*.open
    examples:
      - |
        this.dialog.open(Editor, {
          restoreFocus: true, // here
        });
    nearMisses:
      - |
        this.dialog.open(Editor, {
          disableClose: true, // here
        });

  - id: view/teardown
    reason: Only lets go of what a view or a service held.
    pattern:
      - call:
          - ~**.{removeEventListener,remove*Listener*,off,disconnect,unobserve,unsub*,unlisten*,destroy,dispose,cleanup,revokeObjectURL}
          - ~**.{clear*Timeout,clear*Timer*,cancelAnimationFrame}
          - ~**.*{destroy*,unsubscribe*}.{next,complete}
        during: teardown
      - code: $_.$disconnect()
      - function: [onModuleDestroy, "{on,before}ApplicationShutdown"]
        acts: true
      - call: [URL.revokeObjectURL, "~**.*observer{,Ref.current,.current,.value}.{disconnect,unobserve}"]
      # To clear a timer that has ended, or to let go of something twice, does nothing.
      - code: $HANDLE = null
        where: &handle
          $HANDLE: ~{,**.}{*{timeout,timer,iframe,animationFrame,observer,abortController,blobUrl,objectUrl},frame,raf,controller}{,Id,Ref,Handle}{,.current,.value}
      - code: $HANDLE = undefined
        where: *handle
      - code: if ($A) { URL.revokeObjectURL($A); $A = null; }
    examples:
      - |
        export function stop(hive) {
          hive.pollTimer = null; // here
          hive.stop();
        }
      - |
        export function close(page) {
          if (page.preview) { // here
            URL.revokeObjectURL(page.preview);
            page.preview = null;
          }
        }
      - |
        useEffect(() => {
          window.addEventListener('resize', measure);
          return () => window.removeEventListener('resize', measure); // here
        });
      - URL.revokeObjectURL(preview);
      - await db.$disconnect();
      - export class Scales { onModuleDestroy() { this.line.close(); } }
      - |
        export class Chart { ngOnDestroy() {
          this.changes.unsubscribe(); // here
          this.drafts.save(); } }
    nearMisses:
      - hive.queen = null;
      - await chat.disconnect();
      - |
        export function drop() {
          window.removeEventListener('mousemove', drag); // here
        }
      - |
        onUnmounted(() => {
          drafts.save(); // here
        });

  - id: view/registration
    reason: Only tells Vue what a component uses and emits.
    pattern:
      - property: [components, directives, emits]
      - property: name
        of: ~{defineComponent,defineOptions,default}
        holds: literal
    paths: "**/*.vue"
    examples:
      - |
        // file: src/Form.vue
        <script>export default {
          components: { HiddenInput }, // here
        };</script>
      - |
        // file: src/Form.vue
        <script>export default {
          name: 'Form', // here
        };</script>
      - |
        // file: src/Form.vue
        <script>export default defineComponent({
          name: 'HiveForm', // here
        });</script>
    nearMisses:
      - |
        export const bike = {
          components: [wheel, chain], // here
        };

  - id: view/progress-bar
    reason: Only shows that a page is on its way.
    pattern:
      - call: "{nprogress,@bprogress/*,topbar}#**"
    examples:
      - |
        import NProgress from 'nprogress';
        NProgress.done();
    nearMisses:
      - upload.progress.done();

  - id: view/busy-flag
    reason: Only shows that work is under way, for as long as it takes. That the flag comes down again is not arid.
    pattern:
      - code: $_ = true
        holds: busy
        spreads: false
      - code: $_(true)
        holds: busy
        spreads: false
    examples:
      - |
        export async function weigh() {
          weighing.value = true; // here
          try { await scale.read(); } finally { weighing.value = false; }
        }
      - |
        export function weigh() {
          setBusy(true); // here
          scale.read().finally(() => setBusy(false));
        }
      - |
        export class Scale { weigh() {
          this.isWeighing.set(true); // here
          this.http.get(url).subscribe(() => this.isWeighing.set(false)); } }
    nearMisses:
      - |
        export async function weigh() {
          weighing = true;
          await scale.read();
          weighing = false; // here
        }
      - |
        export async function pay() {
          if (paying) return;
          paying = true; // here
          await charge();
          paying = false;
        }
      - |
        export async function ask() {
          setOpen(true); // here
          await answer();
          setOpen(false);
        }
      - |
        export function grab() {
          dragging = true; // here
          onRelease(() => { dragging = false; });
        }
      - |
        export async function run(job) {
          job.running = true; // here
          await job.save();
          job.running = false;
        }

  - id: view/performance
    reason: Only decides when a view is drawn again, fetches ahead, or reuses an earlier answer.
    pattern:
      - argument: 2
        of:
          &selectors [
            "~{useSelector,useAppSelector,use*Store,useStoreWith*,memo,React.memo}",
            "react-redux#useSelector",
          ]
        holds: equality
      - argument: 3
        of: *selectors
        holds: equality
      - property: equal
        of: "@angular/core#**"
      - call:
          - ~**.{prefetch,prefetchQuery,prefetchInfiniteQuery,preload,preloadData,preloadCode,preload{,Route}Components,preconnect,prefetchDNS,prefetch*,warm*Cache*,warmUp*}
          - "@tanstack/*#dehydrate"
          - ~**.{markForCheck,cancelAnimationFrame,takeUntilDestroyed,distinctUntilChanged,shareReplay}
        except: typeorm#**
      - function: ["{prefetch,preload,warmUp}*", "warm*Cache*"]
        except: ["*{ed,Url,Urls,Data}", preload]
        acts: true
      - function: trackBy*
      - attribute: state
        of: ~{HydrationBoundary,Hydrate}
      - property: [flush, cache]
        of: ~{watch,watchEffect,fetch}
        holds: literal
      - property: revalidate
        of: ~fetch
      - code: if ($HIT) return $HIT;
        where:
          $HIT: ~cached*
      - code: takeUntil($END)
        where:
          $END: ~**.*{destroy*,unsubscribe*}
      - attribute: [prefetch, preload]
      - attribute: [priority, fetchPriority, sizes, "data-sveltekit-preload-*", trackBy]
        holds: literal
      - attribute: [priority, unoptimized, quality]
        of: next/image#
      - property:
          [
            equalityFn,
            isEqual,
            areEqual,
            structuralSharing,
            keepPreviousData,
            refetchOnWindowFocus,
            refetchOnReconnect,
            revalidateOnFocus,
            revalidateOnMount,
            revalidateIfStale,
            shouldRetryOnError,
            revalidateOnReconnect,
            dedupingInterval,
            changeDetection,
            passive,
            skipHydration,
            sideEffects,
          ]
    examples:
      - |
        export const useHive = (store) => useStore(store, (state) => state.hive,
          (one, other) => one.id === other.id, // here
        );
      - |
        export const useHive = (id) => useSelector(
          (state) => state.hives[id],
          shallowEqual, // here
        );
      - |
        export function rates(cached) {
          if (cached) return cached; // here
          return load();
        }
      - |
        export const back = <Link
          prefetch={false} />;
      - |
        await fetch(url, {
          next: { revalidate: 300 }, // here
        });
      - export const trackById = (_, hive) => hive.id;
      - router.prefetch(`/hives/${id + 1}`);
    nearMisses:
      - |
        export const useHive = (store, id) => useStore(store,
          (state) => state.hives[id + 1], // here
        );
      - |
        export const useHive = (id) => useSelector(
          (state) => state.hives[id], // here
          shallowEqual,
        );
      - cache.fetchQuery(key + 1);
