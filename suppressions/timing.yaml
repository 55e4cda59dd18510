# How long the app waits. What it does afterwards is not arid.
version: 1
rules:
  - id: timing/delay
    reason: Only decides how long to wait.
    pattern:
      - argument: 2
        of:
          [
            "{,timers#}set{Timeout,Interval}",
            "~**.{debounce,throttle,useDebounce*,useThrottle*,useInterval,useTimeout,withTimeout,pTimeout}",
          ]
      - argument: 1
        of: rxjs{,/operators}#{delay,debounceTime,throttleTime,auditTime,timeout,interval,timer}
      - call:
          - timers/promises#{setTimeout,setImmediate,scheduler.wait}
          - "{delay,sleep-promise}#"
          - util#promisify({,timers#}setTimeout)
          - Bun.sleep
      - code: $PROMISIFY(setTimeout)
        where:
          $PROMISIFY: util#promisify
      - call: ~{,this.,util.,utils.}{sleep,sleepMs,waitMs}
        body: &sleeps Promise[\s\S]*setTimeout|timers/promises|Atomics\.wait
      - code: await $WAIT($_)
        where:
          $WAIT: ~{,this.,util.,utils.}{delay,wait,pause,backoff}
        body: *sleeps
      - code: await $TICK()
        where:
          $TICK: [vue#nextTick, svelte#tick, ~nextTick]
      - code: new Promise(($DONE) => setTimeout($DONE, $_))
      - code: new Promise(($DONE) => setTimeout(() => $DONE(), $_))
      - code: new Promise(($DONE) => window.setTimeout($DONE, $_))
    examples:
      - |
        setTimeout(() => {
          release(seat);
        }, 15 * 60 * 1000);
      - await new Promise((resolve) => setTimeout(resolve, 2 ** attempt * 100));
      - |
        import { setTimeout as rest } from 'node:timers/promises';
        await rest(attempt * 100);
      - |
        import { promisify } from 'node:util';
        export const rest = () => promisify(setTimeout);
      - |
        import { tick } from 'svelte';
        await tick();
    nearMisses:
      - await tick(clock);
      - setTimeout(() => release(seats - 1), 1000);
      - clearTimeout(timer);
      - flight.delay(minutes * 60);
      - |
        function pause(track) { track.playing = false; }
        pause(current);

  - id: timing/timeout
    reason: Only sets a timeout, an interval or a back-off.
    pattern:
      - call: AbortSignal.timeout
      - argument: 1
        of: ~**.*.{setTimeout,timeout}
        except: ["{,timers#}setTimeout"]
      - code: $SOCKET.setTimeout($_)
        where:
          $SOCKET: ~**
        except: [window, globalThis, self, global]
      - property: &durations
          - "*{timeout,backoff,debounce,throttle,jitter}{,InMs,Ms,Millis,Milliseconds,Sec,Secs,Seconds}"
          - "*{retry,poll,polling,refetch,refresh,reconnect,reconnection,heartbeat,ping,tick,flush,keepAlive,debounce,animation,transition,backoff}{Delay,Interval,Wait,Duration,Base,Factor}{,Ms,Millis,Seconds}"
          - "*{debounce,throttle}Time"
          - "*{delay,interval,sleep,wait,poll,pollEvery,retry,retryAfter,heartbeat}{Ms,Millis}"
          - "{,default}{min,max,base,initial}{Delay,Backoff}"
          - "{max,default}*{Retries,RetryAttempts}"
          - "{staleTime,gcTime,cacheTime}"
        except: &lifetimes
          - "*{session,login,pin,password,lockout,inactivity,token,otp,expir,reservation,booking,auction,shipping,delivery,seat,checkout,quiz,exam}*"
        holds: number
      - variable: *durations
        except: *lifetimes
        holds: constant
      - variable: ["*delay", "*{retry,poll,backoff,reconnect}Delays", "*delays{Ms,Millis}", "{,default}interval"]
        except: *lifetimes
        holds: constant
      - variable: "{,max}{wait,waited,sleep,backoff,jitter}Ms"
      - property: delay
        holds: constant
      - property: retry
        of: "{@tanstack/*,react-query,ky,got,ofetch}#**"
      - property: duration
        of: ["~toast{,.*}", "~**.{animate,snackBar.open}"]
      - attribute:
          [timeout, "*{delay,debounce,throttle}", delayDuration, autoHideDuration, "*{animation,transition}Duration"]
        holds: number
      - property:
          [
            retries,
            factor,
            randomize,
            maxRetryTime,
            retryDelay,
            delay,
            numOfAttempts,
            startingDelay,
            timeMultiple,
            jitter,
          ]
        of: "{p-retry,async-retry,retry,promise-retry,axios-retry,exponential-backoff,ts-retry-promise,rxjs}#**"
      - property: count
        of: rxjs{,/operators}#retry
      - property: [retryDelay, retryStrategy, reconnectStrategy, backoff]
    examples:
      - export const REQUEST_TIMEOUT_MS = 30 * 1000;
      - export const POLL_MS = 2 * 1000;
      - export const RETRY_DELAYS_MS = [500, 2 * 1000];
      - export const debounceTime = 2 * 1000;
      - |
        import { useQuery } from '@tanstack/react-query';
        useQuery({
          retry: 3 });
      - |
        await axios.get(url, {
          timeout: seconds * 1000 });
      - |
        await fetch(url, {
          signal: AbortSignal.timeout(limit * 2) });
    nearMisses:
      - export const SESSION_TIMEOUT_MS = 30 * 60 * 1000;
      - export const delay = flight.landed - flight.due;
      - export const delaysMs = [flight.landed - flight.due];
      - if (Date.now() > session.expiresAt) logOut();
      - export const MAX_LOGIN_ATTEMPTS = 2 + 1;
      - |
        await monitors.create({
          timeout: form.timeout ?? 30, // here
        });
      - monitor.timeoutMs = form.seconds * 1000;
