/** On each line, what people type, then what skills tend to call it. With no `>`, each word stands for the others. */
export const THESAURUS = `
# any field
py python
mongo mongodb
db database
repo repository codebase
doc documentation manual
auth authentication login signin
permission authorization rbac
config configuration settings
env environment
infra infrastructure
perf performance
a11y accessibility
i18n l10n internationalization localization translation
bot agent
dep dependency package library
vuln cve vulnerability
spec specification requirement prd
slide deck powerpoint pptx presentation keynote
excel xlsx spreadsheet workbook
bug defect
crash broken fail exception > error debug
slow sluggish lag stutter faster speed latency > performance optimize
hack hijack abuse breach attacker harden > security attack vulnerability
password credential token > secret
ship release launch
rollout deploy
undo revert rollback
upgrade migrate modernize
remark feedback comment
critique review
check verify validate
ticket issue
teach tutor learn lesson coach
remember forget memory recall
summary summarize digest recap
essay article blog post
wording prose copy > writing
newsletter email
ui interface frontend
look styling appearance > design visual
screenshot capture
picture photo image illustration
chart graph plot visualization
flowchart diagram
kpi metric
endpoint rest > api
cheaper bill spend expense budget > cost
price pricing
cancel churn retention
signup registration onboarding
prospect lead
buyer client customer
rival competitor
hire recruit candidate interview
fundraising investor
executive leadership
ranking serp > seo
ad advertising
law contract legal
regulation compliance
study paper publication manuscript
doctor patient clinic medical > clinical
compound molecule
predict forecast
phone mobile
terminal shell bash cli
container docker
alert monitoring
queue messaging broker
cron schedule recurring

# debugging and performance
slow sluggish lag laggy stutter slowly slowdown lagginess sluggishness > performance optimize
faster quicker speedup snappy snappier speed slower slowest > performance optimize
perf > performance
bottleneck hotspot hotpath profiler scalene speedscope perfetto > profiling performance
flamegraph pprof cprofile pyspy dtrace callgrind > profiling performance
latency p95 p99 throughput qps rps > performance
jank janky choppy jittery framerate fps > performance rendering
oom oomkilled outofmemoryerror heap heapdump memleak outofmemory memray tracemalloc > memory leak
ram > memory
valgrind asan ubsan addresssanitizer > memory sanitizer debug
segfault sigsegv sigabrt coredump segv sigbus sigill minidump bsod > crash debug memory
crash > debug error
broke busted borked > broken debug
broken buggy glitch glitchy malfunction misbehave > debug bug
bug > debug fix
defect > bug
bugfix hotfix > bug fix
fail > failure error debug
failure > fail error
exception traceback stacktrace backtrace uncaught unhandled rangeerror runtimeerror > error debug
typeerror referenceerror syntaxerror > error debug
nullpointerexception npe classnotfoundexception > java exception debug
keyerror attributeerror valueerror indexerror nameerror zerodivisionerror unicodedecodeerror recursionerror > python error debug
importerror modulenotfounderror > python import dependency
hang hung freeze froze frozen unresponsive > debug performance
weird strange mysterious inexplicable baffled stumped > debug investigate
culprit rca > root cause debug
diagnose diagnosis > troubleshoot diagnostic debug
troubleshoot > debug diagnose
debug > troubleshoot
debugger breakpoint gdb lldb windbg > debug
repro reproducer > reproduce bug
bisect > git regression debug
deadlock livelock mutex semaphore threadsafe spinlock lockfree tsan > concurrency lock
multithreaded multithreading threadpool multiprocessing > concurrency thread parallel
simultaneous concurrent > parallel concurrency
asynchronous await nonblocking > async
async > asynchronous concurrency
backoff retry polly resilience4j hystrix bulkhead > resilience error
timeout etimedout > retry troubleshoot
econnrefused econnreset unreachable enotfound ehostunreach epipe > connection network troubleshoot
eaddrinuse > port process
eacces eperm chmod chown > permission
memoize memoization lru ttl > cache
memcached varnish hazelcast ehcache > cache
microbenchmark jmh hyperfine benchmarkdotnet benchstat > benchmark performance
simd avx intrinsics > vectorization performance
bloat bloated oversized > size reduce optimize
treeshaking minify minification > bundle optimize
lcp cls inp ttfb fcp cwv > web vitals performance
lighthouse pagespeed webpagetest > performance vitals audit
gzip brotli zstd > compression
shrink smaller > reduce size compress

# code quality and architecture
messy tidy cleanup untangle spaghetti tangled mess neaten disentangle > refactor clean
restructure reorganize rework > refactor
unmaintainable unreadable hacky kludge cruft crufty sloppy gnarly > refactor maintainability
convoluted overengineered overcomplicated complicated simpler > simplify complexity
simplification > simplify
simplify > simplification refactor
duplicate repetitive boilerplate > duplication refactor
dedupe dedup > deduplicate duplicate
unused unreferenced unreachable knip vulture deadcode depcheck > dead code
smell antipattern > refactor quality
techdebt > technical debt
cyclomatic > complexity
sonarqube sonarcloud sonar codeclimate codacy checkstyle spotbugs pmd detekt cppcheck deepsource > static analysis quality
linter > lint
lint > linter style
eslint biome oxlint eslintrc jshint tslint standardjs > lint javascript
ruff flake8 pylint isort pycodestyle pyflakes autopep8 yapf > lint python
prettier formatter editorconfig gofmt rustfmt > format lint
mypy pyright pyrefly pytype typeshed basedpyright > python type checking
typecheck typesafe > type checking
husky precommit lefthook lintstaged > git hook commit
critique proofcheck > review feedback
nitpick nit lgtm coderabbit greptile > code review
remark > comment feedback
legacy outdated antiquated > modernize migrate
obsolete deprecated sunset eol > deprecation migration
upgrade > migrate update
codemod jscodeshift openrewrite > refactor migration
ast treesitter > syntax parser
lexer antlr yacc bison bnf ebnf > parser
llvm bytecode jit transpiler mlir cranelift > compiler
regex regexp > regular expression pattern
monolith monolithic > architecture microservices
microservice soa > architecture distributed service
decouple cohesion modularize > architecture modular
hexagonal > clean architecture
ddd > domain driven design
cqrs eventsourcing > event sourcing architecture
saga outbox > distributed transaction event
adr > architecture decision record
rfc > proposal design document
architect > architecture
architecture > design system
scalability scalable > scaling architecture
tradeoff > decision comparison
singleton gof > design pattern
oop > object oriented
monad functor currying > functional programming
ioc > dependency injection
fsm xstate statechart > state machine
idempotent idempotency > retry api
multitenant multitenancy tenancy > tenant saas
unfamiliar newcomer > codebase onboarding understand
repo > repository codebase
repository codebase > repo
scaffold boilerplate starter skeleton cookiecutter yeoman copier > template scaffold project
greenfield kickstart > new project scaffold
poc > prototype proof concept
mvp > prototype product minimum
leetcode hackerrank codeforces neetcode codewars dsa > algorithm interview
config cfg > configuration settings
configuration > config
env dotenv envvar direnv > environment variable
dep deps > dependency
dependency > package
lib > library
dependabot > dependency update
lockfile eresolve peerdependencies > dependency package
monorepo > transaction package
turborepo nx lerna rushjs moonrepo > monorepo
bazel gradle meson buck2 autotools scons > build
makefile justfile taskfile > build task
install > setup installation
setup > install configure
developer programmer coder dev swe > development engineering
fullstack > frontend backend

# version control
pr > pull request
mr > merge request gitlab
gh octokit > github
rebase squash cherrypick stash reflog fixup unmerged autosquash > git commit
gitignore gitattributes submodule lfs subtree gitconfig gitmodules gitkeep githooks > git
uncommitted unstaged unpushed untracked > git commit
worktree > git branch
gitflow trunk > branching git
scm svn mercurial perforce > version control
jj jujutsu sapling > version control git
commitlint commitizen > conventional commit
bitbucket gitea forgejo gerrit codeberg sourcehut > git repository
undo revert > rollback restore
rollback > revert deploy
changelog > release notes
semver bump changeset calver prerelease goreleaser > version release
backport > branch release cherry
codeowners > github ownership review
oss opensource foss > open source
diff > change review
ticket > issue
ship > release deploy

# languages
js ecmascript es6 esm commonjs mjs cjs es2015 es2020 es2022 lodash > javascript
javascript > js
ts tsconfig tsc > typescript
typescript > ts
nodejs > node javascript
npm pnpm yarn npx npmrc nvm corepack > node package
deno bun > javascript runtime
py python3 pythonic cpython pep8 > python
pip pipenv poetry uv pyproject setuptools pypi pipx pdm hatchling twine uvx > python package
venv virtualenv pyenv conda anaconda mamba miniconda micromamba pixi > python environment
asyncio aiohttp httpx > python async
pydantic dataclass > python validation
typer argparse > python cli
golang gopher gomod golangci gorm gopls gofiber govulncheck > go
goroutine errgroup > go concurrency
rustc rustup cargo clippy crate serde rustlang rustacean thiserror pyo3 miri > rust
tokio axum actix > rust async
jvm jdk maven lombok jakarta openjdk graalvm mvn tomcat javac j2ee javafx > java
springboot quarkus micronaut webflux thymeleaf > java spring
hibernate jpa mybatis jdbc > java orm database
ktor kt coroutine kotlinx kotest koin > kotlin
sbt akka zio > scala
csharp > dotnet
dotnet > net csharp
nuget linq roslyn csproj msbuild aspnet mediatr automapper dapper sln > dotnet csharp
blazor razor wpf winforms winui maui avalonia > dotnet ui
efcore > entity framework dotnet
fsharp > functional dotnet
cpp cxx stl raii > cpp
cmake clang gcc vcpkg conan > cpp build
laravel symfony eloquent livewire artisan phpstan phpcs codeigniter cakephp yii packagist > php
rails rubygems gemfile rubocop sinatra ror erb rbenv rvm brakeman > ruby
activerecord hotwire sidekiq > rails
ecto liveview genserver erlang heex exunit > elixir
cabal ghc > haskell
clojurescript lisp > clojure
cran rstudio tidyverse dplyr rmarkdown renv tibble tidyr purrr knitr rmd testthat > r statistics
simulink octave > matlab
ps1 pwsh cmdlet > powershell
zsh sh shellcheck posix bashrc zshrc shebang shfmt heredoc ksh > shell bash
bash > shell script
terminal commandline > cli shell
cli > command line
tui ncurses ratatui bubbletea > terminal interface
awk sed xargs > shell text
grep ripgrep rg > search code
jq jsonl ndjson > json
yml yq > yaml
xslt xpath xsd > xml
wasm wasi emscripten > webassembly
webassembly > wasm
asm x86 arm64 nasm riscv aarch64 > assembly
cobol jcl cics > mainframe legacy
nvim > neovim
vim neovim emacs > editor
vscode intellij jetbrains pycharm webstorm vsix goland phpstorm clion > ide editor
lsp > language server
dotfiles chezmoi > configuration shell
homebrew brew > macos package
nixos nixpkgs > nix
tmux zellij > terminal session
utf8 unicode mojibake garbled charset > encoding
timezone utc dst datetime dayjs luxon strftime tzdata > date time

# testing
jest vitest mocha jasmine chai testdouble qunit > javascript testing
pytest unittest conftest tox doctest monkeypatch magicmock nox > python testing
junit mockito testng assertj hamcrest spock surefire > java testing
rspec minitest capybara > ruby testing
phpunit > php testing
xunit nunit mstest moq > dotnet testing
xctest xcuitest > ios testing
gtest googletest catch2 > cpp testing
playwright cypress selenium webdriver webdriverio testcafe nightwatch codeceptjs > browser e2e testing
puppeteer headless chromedriver cdp browserless browserbase stagehand > browser automation
appium detox maestro espresso uiautomator robolectric > mobile testing
e2e > end testing playwright
tdd > test driven development
bdd gherkin cucumber specflow reqnroll atdd > behavior acceptance testing
qa tester sdet > testing quality
uat > acceptance testing
flaky flakiness > test intermittent
intermittent sporadic nondeterministic randomly > flaky debug
stub spy msw wiremock nock sinon > mock testing
fake dummy faker > mock synthetic data
fixture assertion testcase > test
untested codecov istanbul lcov jacoco coveralls cobertura > coverage test
testcontainers supertest > integration testing
stryker mutmut pitest > mutation testing
quickcheck proptest > property testing
fuzz fuzzer afl libfuzzer > fuzzing testing
k6 jmeter gatling locust artillery loadtest wrk vegeta loadrunner blazemeter > load testing performance
percy chromatic applitools backstopjs > visual regression testing
pact > contract testing
postman bruno newman hoppscotch httpie soapui restassured > api testing
testrail xray > test management
verify > verification validate
verification > verify
validate > verify check
sanity > check verify

# frontend
frontend clientside > ui web
ui gui > interface frontend
site webpage > website web
website webapp > web site
homepage > landing page website
reactjs jsx tsx > react
usestate useeffect usememo usecallback useref usecontext usereducer uselayouteffect forwardref > react hooks
rerender > react render performance
redux zustand jotai mobx recoil rtk valtio > state management react
tanstack swr > query react fetching
nextjs > next react
rsc > react server components
ssr ssg isr hydration prerender > server rendering
vuejs nuxt pinia vuex vuetify vue3 vue2 nuxtjs vueuse quasar primevue > vue
sveltekit runes > svelte
angularjs rxjs ngrx > angular
solidjs preact qwik alpinejs htmx jquery emberjs backbonejs stenciljs > frontend javascript
astro gatsby hugo jekyll eleventy 11ty hexo zola jamstack > static site
vite webpack rollup esbuild turbopack rspack babel tsup swc rolldown browserify > bundler build
scss sass postcss stylesheet stylelint bem cssinjs bulma > css
tailwindcss > tailwind
tailwind unocss > css styling
flexbox zindex > css layout
misaligned overlapping centered > layout alignment
shadcn radix mui chakra antd mantine daisyui headlessui heroui nextui primeng fluentui > component ui
storybook > component ui
modal dropdown tooltip navbar sidebar carousel accordion breadcrumb combobox checkbox snackbar stepper > component ui
button popup popover toast datepicker > ui component
formik > form react validation
zod yup valibot joi ajv arktype typebox jsonschema > schema validation
viewport > mobile layout
darkmode > dark theme
gsap lottie keyframe scrolltrigger animejs rive reanimated > animation motion
animate > motion
parallax scrollytelling > scroll animation
microinteraction hover > interaction animation
threejs r3f babylonjs webgl webgpu drei playcanvas opengl vulkan > 3d graphics
glsl hlsl wgsl shadertoy raymarching shadergraph > shader
p5js p5 > generative art
pwa serviceworker workbox > progressive web offline
localstorage indexeddb > browser storage
chrome firefox safari chromium > browser
devtools > browser chrome debug
addon webextension userscript tampermonkey > browser extension
microfrontend > module federation frontend
dom html5 > html
wysiwyg tiptap prosemirror tinymce ckeditor quill slatejs > rich text editor
wcag aria screenreader colorblind > accessibility
a11y nvda talkback axe ada pa11y vpat tabindex wai > accessibility wcag
blind deaf impaired dyslexia > accessibility
i18n l10n > internationalization localization translation
internationalization > i18n translation
multilingual bilingual i18next gettext crowdin xliff lokalise transifex weblate formatjs > translation localization
rtl > direction localization
wp gutenberg elementor wpcli acf shortcode divi > wordpress
wordpress drupal joomla strapi contentful directus storyblok prismic sitecore umbraco > cms
cms > content management
webflow wix squarespace > website builder
mapbox maplibre openlayers openstreetmap osm cesium deckgl > map geospatial

# mobile, desktop and games
phone smartphone tablet > mobile
iphone ipad ipados > ios mobile
swiftui uikit xcode cocoapods swiftdata coredata swiftlint xcodebuild swiftpm xcframework objc healthkit cloudkit > swift ios
testflight appstore > app store ios
storekit revenuecat iap > purchase subscription app
watchos visionos tvos widgetkit > apple swift
hig > apple interface guidelines
apk aab adb jetpack logcat hilt proguard androidx workmanager exoplayer > android
playstore > android store
kmp > kotlin multiplatform
expo reactnative nativewind flatlist flashlist > react native mobile
dart riverpod pubspec getx dio flutterflow > flutter
ionic capacitor cordova xamarin > mobile hybrid
fastlane > mobile release
apns fcm onesignal > push notification
deeplink > deep link mobile
aso > app store optimization
electron tauri wails > desktop app
qt pyqt pyside tkinter gtk > desktop gui
mac macbook osx appkit applescript > macos
notarize codesign > signing macos
wsl winget win32 > windows
unity unreal godot bevy phaser pygame ue5 ue4 monobehaviour gamemaker monogame raylib libgdx cocos > game engine
gamedev videogame platformer roguelike rpg metroidvania mmo mmorpg gdd > game
gdscript > godot
roblox minecraft luau > game
sprite spritesheet tilemap tileset aseprite > game 2d asset
npc gameplay playtest > game design
multiplayer netcode matchmaking > game networking
vr xr webxr arkit openxr oculus hololens arcore > spatial reality 3d
blender gltf glb fbx maya houdini zbrush usdz bpy > 3d model

# backend and apis
backend serverside > server api
endpoint restful > api rest
openapi swagger redoc asyncapi typespec > api specification
swagger > openapi
gql apollo hasura dataloader urql graphiql gqlgen > graphql
grpc protobuf thrift > rpc api
trpc > typescript api
expressjs fastify koa hono nestjs elysia adonisjs hapi > node backend api
fastapi flask starlette uvicorn gunicorn litestar sanic starlite asgi wsgi > python api
django > python backend
drf > django rest
webhook > event integration
websocket socketio sse signalr pusher ably centrifugo > realtime streaming
realtime > real time websocket
webrtc livekit > realtime video
pagination paginate > api
throttle ratelimit 429 > rate limiting
cors preflight > http origin headers
curl axios > http request
sdk > client library
502 503 504 > server error troubleshoot
401 403 unauthorized forbidden > authentication authorization
404 > broken link error
kafka redpanda kinesis pulsar eventhub msk > streaming event messaging
rabbitmq amqp sqs pubsub activemq zeromq jetstream servicebus jms > message queue
celery bullmq resque hangfire dramatiq oban rq > background job queue
dlq > queue retry
inngest > durable workflow
cron crontab cronjob > schedule job
nightly hourly recurring > schedule
kong apigee > api gateway
supabase firebase appwrite pocketbase convex > backend database
firestore > firebase database
twilio > sms messaging
sendgrid mailgun postmark smtp nodemailer mjml mailtrap > email transactional
stripe paypal braintree adyen razorpay paddle chargebee recurly klarna mollie lemonsqueezy alipay > payment billing
checkout > payment
auth authn > authentication
login signin logout logon > authentication auth
authentication > auth login
authz > authorization
permission > authorization access
rbac abac acl > authorization access role
sso saml oidc openid > authentication oauth identity
oauth oauth2 pkce > authentication authorization
jwt bearer jwks jwe paseto > token authentication
auth0 okta keycloak cognito clerk nextauth authjs workos stytch authentik zitadel supertokens > authentication identity
mfa 2fa totp otp passkey webauthn passwordless fido2 yubikey > authentication factor
entra ldap scim kerberos > identity directory
signup > registration onboarding

# databases
db rdbms > database
database > sql
postgres psql pg pgadmin postgre pgsql patroni citus > postgresql database
postgresql > postgres
pgbouncer autovacuum plpgsql jsonb > postgres postgresql
mariadb innodb planetscale vitess mysqldump percona myisam phpmyadmin > mysql database
mssql tsql sqlserver ssms > sql server
plsql > oracle sql
libsql turso sqlite3 > sqlite
mongo mongoose > mongodb
mongodb dynamodb cassandra couchdb couchbase scylladb cosmosdb hbase documentdb rethinkdb > nosql database
redis valkey upstash > cache redis
neo4j cypher memgraph arangodb janusgraph falkordb > graph database
elasticsearch opensearch solr lucene algolia meilisearch typesense > search index
fulltext bm25 autocomplete > search
influxdb timescaledb questdb tsdb victoriametrics > time series database
prisma drizzle typeorm sequelize knex kysely mikroorm jooq sqlc sqlx > orm database
sqlalchemy sqlmodel > python orm database
orm > database
alembic flyway liquibase > database migration schema
ddl > schema sql
erd > entity relationship diagram schema
denormalize 3nf > schema normalization
cte subquery upsert > sql query
shard > partition scaling database
replica > replication database
dba > database administration
schemata > schema
pitr > backup recovery

# devops and cloud
devops > infrastructure deployment ci
ci cicd > pipeline continuous integration
jenkins jenkinsfile circleci travis teamcity tekton bitrise codebuild codepipeline appveyor semaphoreci > ci pipeline
gha > github actions
rollout redeploy golive > deploy release
deploy > deployment
deployment > deploy
prod > production
canary bluegreen spinnaker flagger > deployment rollout
launchdarkly unleash flagsmith > feature flag
dockerfile dockerize podman buildkit containerd dockerignore buildx distroless kaniko hadolint dockerhub colima orbstack > docker container
containerize docker > container docker
devcontainer codespaces gitpod > development environment container
k8s kube kubectl kubeconfig > kubernetes
kubernetes > k8s
pod kubelet statefulset daemonset configmap ingress crd replicaset pvc etcd kubeadm k9s nodeport clusterip > kubernetes
crashloopbackoff imagepullbackoff evicted > kubernetes pod troubleshoot
helm kustomize helmfile > kubernetes manifest
eks gke aks openshift k3s minikube rancher microk8s k3d talos > kubernetes cluster
hpa keda karpenter autoscale > scaling kubernetes
argocd argo fluxcd > gitops kubernetes
istio linkerd envoy cilium > service mesh
infra > infrastructure
iac > infrastructure terraform
terraform pulumi crossplane > infrastructure iac
tf hcl tfstate opentofu terragrunt tfvars tflint terratest atlantis spacelift > terraform
cloudformation cdk > aws infrastructure
bicep > azure infrastructure
ansible saltstack awx cloudinit > configuration automation infrastructure
ec2 ecs fargate ecr rds route53 boto3 ebs efs elasticache beanstalk lightsail cloudtrail awscli > aws
s3 minio r2 > storage bucket
lambda faas > serverless function
eventbridge sns > aws event
aws azure gcp appengine cloudsql dataproc > cloud
gcp gcloud cloudrun > google cloud
iam > permission identity access
vercel netlify heroku railway flyio coolify dokku kamal dokploy caprover > deploy hosting
digitalocean hetzner linode vps droplet vultr ovh hostinger cpanel > server hosting
wrangler > cloudflare workers
cloudfront fastly akamai cdn > cdn edge cache
selfhost selfhosted homelab onprem > hosting server
vm vmware proxmox kvm qemu vagrant hypervisor virtualbox esxi vsphere hyperv firecracker > virtual machine
nginx caddy traefik haproxy > proxy server
alb elb loadbalancer > load balancer
cname nameserver subdomain registrar nxdomain dnssec nslookup whois godaddy namecheap > dns domain
ssl https certbot letsencrypt mtls x509 openssl pki pem > tls certificate
cert > certificate
vpc subnet cidr nat vnet > network cloud
vpn wireguard tailscale openvpn > network tunnel
tcp udp dhcp bgp ospf vlan ipv6 traceroute wifi icmp snmp ipv4 netstat cisco juniper mikrotik ethernet > network
ngrok cloudflared > tunnel
ubuntu debian centos rhel fedora archlinux selinux apparmor dnf dpkg distro > linux
systemd systemctl journalctl > linux service
sysadmin > linux server administration
ssh scp sftp rsync > remote server
failover rto rpo > disaster recovery availability
backup restic velero veeam borg > restore recovery
finops rightsizing overprovisioned kubecost infracost opencost > cloud cost optimization
cheaper cheap expensive costly pricey overspend > cost reduce
spend spent > cost budget
artifactory nexus ghcr > artifact registry
backstage > developer portal platform
dx devex > developer experience

# reliability and observability
outage downtime sev1 sev2 > incident
pager oncall pagerduty opsgenie victorops rootly firehydrant > incident alert
postmortem blameless > incident retrospective
sre > reliability
slo sli sla > reliability service level
mttr mttd > incident metrics
uptime healthcheck heartbeat pingdom uptimerobot > monitoring availability health
runbook > operations incident procedure
o11y telemetry apm > observability monitoring
observability > monitoring tracing logging
otel otlp > opentelemetry
opentelemetry jaeger zipkin > tracing observability
prometheus promql grafana alertmanager thanos > monitoring metrics
datadog newrelic dynatrace honeycomb cloudwatch appdynamics instana signoz > monitoring observability
nagios zabbix > monitoring
splunk loki logstash kibana elk fluentd syslog graylog fluentbit filebeat logql papertrail sumologic > log observability
logger winston pino log4j serilog structlog loguru logback slf4j zerolog slog > logging
sentry rollbar bugsnag crashlytics > error tracking monitoring
alarm > alert monitoring
litmus gameday > chaos resilience
statuspage > status incident
itil itsm servicenow > service management

# security
hack hacker hijack attacker compromised pwned cyberattack > security attack
insecure unsafe exploitable > security vulnerability
harden lockdown > security
vuln cve cvss cwe nvd > vulnerability security
vulnerability > security
appsec infosec cybersecurity cyber devsecops ciso > security
owasp asvs > security web vulnerability
xss > cross site scripting security
sqli sqlmap > sql injection security
csrf xsrf ssrf xxe idor rce clickjacking ssti lfi bola > vulnerability web security
csp hsts > security headers
sanitize unsanitized untrusted > input validation security
pentest pentester > penetration testing security
redteam > red team adversarial
burp burpsuite zap nuclei nikto dast ffuf gobuster wpscan acunetix > web security scanning
nmap masscan shodan recon subfinder amass censys > reconnaissance scanning
metasploit mimikatz bloodhound privesc kerberoasting impacket meterpreter kali hashcat > penetration exploitation
hackerone bugcrowd > bug bounty
ctf hackthebox pwn tryhackme picoctf pwntools rop > challenge security exploitation
sast semgrep codeql bandit checkmarx veracode gosec opengrep sarif > static analysis security
snyk trivy grype osv sca nessus qualys openvas blackduck > vulnerability dependency scanning
sbom cyclonedx slsa sigstore cosign typosquatting > supply chain security
checkov tfsec prowler cspm wiz > cloud security posture
opa rego kyverno gatekeeper > policy
password credential apikey > secret credential
hardcoded > secret configuration
gitleaks trufflehog gitguardian > secret scanning
keyvault 1password bitwarden doppler infisical > secret management
aes rsa gpg pgp kms cipher hmac ecdsa ed25519 sha256 libsodium > encryption cryptography
encrypt decrypt > cryptography
bcrypt argon2 scrypt > password hashing
ransomware trojan virus spyware rootkit backdoor botnet keylogger infostealer cryptominer virustotal > malware
malicious suspicious > threat security
phishing spoof smishing > email security threat
breach intrusion exfiltration > incident security
dfir > forensics incident response
siem edr xdr soar wazuh crowdstrike qradar sysmon osquery falco kql > detection security
yara suricata snort zeek > detection rules
mitre ttp ioc cti stix taxii misp > threat intelligence
osint > intelligence investigation
ghidra ida radare2 frida decompile disassemble binwalk jadx apktool objdump deobfuscate > reverse engineering binary
wireshark pcap tcpdump tshark > packet network analysis
waf iptables ufw nftables > firewall
ddos bruteforce captcha > attack protection rate
zerotrust ztna > zero trust
jailbreak > prompt injection safety
scam fraudulent > fraud

# data engineering and analytics
etl elt > data pipeline
airflow dagster prefect dag kestra luigi mwaa > pipeline orchestration
fivetran airbyte meltano nifi talend informatica ssis dlt > ingestion etl
dbt sqlmesh dataform > transformation sql warehouse
snowflake bigquery redshift synapse > warehouse sql
dwh datamart kimball scd > warehouse dimensional modeling
clickhouse duckdb trino presto athena olap > analytics sql database
pyspark databricks hadoop > spark data
flink ksql > stream processing
iceberg hudi lakehouse datalake medallion > lake data
parquet avro > data format
cdc debezium > change capture replication
lineage datahub collibra > data governance catalog
pandas polars dataframe dask groupby pyarrow modin > data analysis python
numpy scipy > python numerical scientific
ipynb colab jupyterlab ipython > jupyter notebook
jupyter marimo > notebook
csv tsv > data spreadsheet
wrangle munge cleanse dirty > cleaning data
impute imputation > missing data
outlier > anomaly detection
eda > exploratory data analysis
analyst analyze analyses > analysis
analysis > analyze
crunch > analyze data
dataset > data
bi > business intelligence dashboard
tableau looker powerbi metabase superset qlik redash lookml sisense thoughtspot quicksight > dashboard bi
dax powerquery pbix > power bi
streamlit gradio shiny > app dashboard
kpi > metric dashboard
scorecard > metric
viz dataviz > visualization chart
chart plot > visualization
histogram heatmap scatterplot boxplot sankey treemap pie barchart piechart choropleth sparkline > chart visualization
matplotlib seaborn plotly bokeh altair ggplot ggplot2 > plot visualization
d3 d3js recharts chartjs echarts highcharts vega nivo visx apexcharts > chart visualization
scrape scraper > crawl extract web
crawl crawler spider > scrape web
scrapy beautifulsoup cheerio firecrawl apify bs4 crawlee crawl4ai brightdata > scraping web
stats statistician > statistics
anova ttest pvalue chi wilcoxon kruskal ancova manova bonferroni tukey > statistical test
correlation covariance pearson spearman multicollinearity heteroscedasticity > statistics
spss stata statsmodels > statistics analysis
bayes pymc mcmc posterior numpyro arviz brms > bayesian
confounder counterfactual propensity > causal inference
econometric > regression causal economics
predict > forecast model
forecast > prediction projection
arima sarima prophet seasonality timeseries sarimax sktime statsforecast > time series forecasting
montecarlo > monte carlo simulation
gurobi cplex pyomo ortools milp > optimization solver
gis qgis arcgis geopandas postgis shapefile geojson gdal geotiff rasterio kml epsg > geospatial
geocode latitude longitude > location map geospatial
matrices > matrix
criteria > criterion

# machine learning
ml > machine learning
ai > llm
sklearn > scikit learn
scikit xgboost lightgbm catboost automl kaggle svm knn randomforest pycaret autogluon > machine learning
classifier > classification model
overfit underfit epoch > training model
hyperparameter optuna > tuning training
auc roc f1 > evaluation classification metrics
kmeans dbscan hdbscan > clustering
pca umap tsne > dimensionality reduction
shap xai > interpretability model
torch > pytorch
pytorch tensorflow keras jax > deep learning
neural cnn rnn lstm backprop autoencoder gan vae backpropagation perceptron softmax > deep learning neural
cuda nvidia vram h100 a100 rocm cudnn nccl cublas > gpu
deepspeed fsdp ddp megatron > distributed training
mlflow wandb tensorboard clearml dvc > experiment tracking mlops
mlops sagemaker kubeflow bentoml kserve > model deployment ml
huggingface hf > hugging face transformers
finetune > fine tuning training
lora qlora peft sft unsloth axolotl llamafactory torchtune > fine tuning
rlhf grpo ppo trl > reinforcement training preference
rl gymnasium > reinforcement learning
gguf gptq awq bitsandbytes int8 > quantization
vllm sglang tensorrt onnx tgi > inference serving
ollama llamacpp lmstudio mlx > local llm
nlp > natural language text
spacy nltk bert ner gensim word2vec tfidf lemmatization > nlp text
opencv yolo detectron resnet yolov8 ultralytics mediapipe roboflow torchvision > computer vision
ocr tesseract handwriting handwritten paddleocr easyocr textract > text extraction ocr
recsys > recommendation
gnn > graph neural network
labelstudio > annotation dataset
midjourney dalle sdxl comfyui imagen controlnet ideogram dreambooth automatic1111 txt2img img2img > image generation
inpaint upscale > image editing
sora veo kling heygen seedance runwayml synthesia pika > video generation
whisper stt asr deepgram assemblyai dictation whisperx vosk > transcription speech
transcribe > transcription audio
transcription > transcribe
tts elevenlabs voiceover narration aloud kokoro coqui ssml cartesia > speech voice audio
diarization > speaker transcription

# agents and llms
llm > language model ai
chatbot gpt chatgpt genai > llm ai
gpt chatgpt gpt4 > openai
anthropic opus > claude
claude > anthropic
gemini mistral llama qwen deepseek grok kimi mixtral gemma glm minimax > llm model
openrouter litellm bedrock groq > llm provider api
bot agentic > agent
langchain langgraph llamaindex dspy mastra smolagents pydanticai agno adk autogpt > llm agent framework
crewai autogen multiagent > multi agent orchestration
subagent > agent delegate parallel
delegate dispatch > subagent orchestration
mcp > model context protocol
fastmcp > mcp server
a2a > agent protocol
rag > retrieval augmented generation
rerank reranker chunking graphrag > retrieval rag
pinecone weaviate qdrant milvus chroma chromadb faiss pgvector lancedb hnsw turbopuffer > vector database embedding
hallucinate hallucination > grounding accuracy llm
eval evals > evaluation
evaluation > eval assess
promptfoo ragas deepeval braintrust swebench mmlu humaneval > llm evaluation
langsmith langfuse helicone > llm observability tracing
fewshot cot metaprompt > prompt engineering
guardrail > safety
remember forget forgot forgotten forgetful amnesia > memory context
mem0 letta memgpt zep > agent memory
compaction > context
handover handoff > handoff context session
copilot windsurf codex aider cline opencode codeium tabnine devin kiro openhands > coding agent
cursorrules > cursor rules
pretooluse posttooluse sessionstart > hook claude
statusline > status line claude
frontmatter > metadata markdown yaml
plugin > extension
unattended autopilot autonomously > autonomous automation
hitl > human approval
e2b sandbox > sandbox isolation
verbose wordy rambling longwinded > concise
terse succinct brevity shorter shorten > concise
n8n zapier ifttt pipedream integromat activepieces workato dify > workflow automation
rpa uipath > automation
tedious > automate
nocode lowcode retool > builder app automation
tavily exa perplexity serpapi > web search
lookup > search

# science and research
paper manuscript > academic research
preprint arxiv biorxiv medrxiv > paper literature
pubmed medline pmid > literature biomedical
scholar scopus openalex crossref > literature paper search
cite bibliography bibtex doi > citation reference
zotero mendeley endnote biblatex bib paperpile > citation reference
apa mla ieee > citation style
thesis dissertation phd postdoc > academic writing research
professor academia scholarly > academic
referee rebuttal resubmission > peer review
neurips icml iclr cvpr aaai emnlp iccv eccv siggraph > conference paper
tex overleaf tikz beamer pdflatex xelatex lualatex latexmk katex mathjax > latex
typst latex > typesetting
nih nsf r01 erc funder > grant proposal
hypotheses > hypothesis
cochrane > systematic review
preregistration > study design reproducibility
scientist > scientific research
science > scientific
factcheck debunk misinformation > fact check verify
maths math > mathematics
mathematics > math
calculus algebra topology combinatorics eigenvalue trigonometry polynomial > math
theorem lemma coq mathlib > proof math
sympy mathematica wolfram > symbolic math
ode pde > differential equation
qiskit cirq pennylane qubit > quantum
astropy telescope exoplanet cosmology astrophysics > astronomy
cfd openfoam navier turbulence aerodynamics su2 > fluid simulation
fea fem ansys abaqus comsol > finite element simulation
dft vasp pymatgen crystallography cp2k phonon bandgap > materials computational
netcdf xarray era5 meteorology > climate weather data
landsat satellite ndvi lidar > remote sensing geospatial
fft wavelet dsp spectrogram > signal processing
eeg fmri meg electrophysiology neuron mne nilearn neuropixels freesurfer neuroimaging > neuroscience brain
ecg ekg hrv emg > physiological signal
ethnography thematic nvivo > qualitative research
questionnaire likert qualtrics typeform surveymonkey poll > survey

# biology, chemistry and medicine
fastq bam vcf cram > sequencing genomics
ngs illumina nanopore pacbio wgs exome > sequencing genomics
samtools bcftools bedtools pysam htslib picard bigwig deeptools > genomics bioinformatics
bwa bowtie bowtie2 minimap2 hisat2 > alignment sequencing
fastqc multiqc fastp trimmomatic cutadapt > sequencing quality
gatk snp snv indel cnv deepvariant mutect2 freebayes snpeff annovar haplotype > variant genomics
clinvar gnomad dbsnp acmg vep pathogenic > variant annotation
gwas plink eqtl polygenic > genetics association
dna chromosome genotype allele exon intron telomere > genomics genetics
gene > genomics
ensembl ncbi genbank refseq entrez gtf gff > gene genome database
fasta biopython blastn blastp > sequence bioinformatics
rnaseq transcriptome transcriptomics mrna mirna lncrna featurecounts tpm fpkm > rna seq expression
deseq2 deseq edger limma pydeseq2 kallisto > differential expression rna
scrna scrnaseq scanpy seurat anndata h5ad scvi cellranger snrna celltypist cellxgene cellchat scrublet > single cell
pseudotime scvelo monocle > trajectory single cell
visium xenium merfish squidpy > spatial transcriptomics
chipseq atac atacseq macs2 chromatin histone > epigenomics peak
methylation bisulfite epigenetic > epigenomics methylation
gsea kegg reactome enrichr > pathway enrichment
nextflow snakemake wdl cwl > bioinformatics workflow pipeline
bioconductor bioinformatician omics multiomics > bioinformatics
qiime qiime2 kraken2 metaphlan microbiota dada2 amplicon phyloseq otu > microbiome metagenomics
phylogeny newick iqtree raxml mafft ortholog > phylogenetics
crispr cas9 sgrna grna > gene editing
plasmid pcr qpcr > molecular biology primer
alphafold esmfold pymol foldseek colabfold rfdiffusion proteinmpnn boltz mmcif chimerax > protein structure
uniprot peptide amino antibody > protein
maxquant lcms msms mzml > mass spectrometry proteomics
metabolite lipidomics hmdb > metabolomics
rdkit smiles inchi sdf openbabel deepchem datamol molfile > cheminformatics molecule
compound molecule > molecular chemistry
pubchem chembl drugbank > compound drug database
autodock vina diffdock ligand > docking molecular
gromacs openmm lammps namd > molecular dynamics
admet qsar pharmacophore ic50 > drug discovery
pharma pharmaceutical medication pharmacology pharmacokinetics dosage > drug
chemist retrosynthesis stoichiometry nmr > chemistry
facs fcs > flow cytometry
microscope imagej cellpose napari confocal > microscopy imaging
histology histopathology wsi > pathology imaging
dicom mri radiology nifti ultrasound pydicom pacs radiomics monai > medical imaging
tumor tumour oncology tcga carcinoma melanoma leukemia lymphoma metastasis glioma > cancer
tcr epitope hla vaccine antigen > immunology
benchling lims eln opentrons pipette assay > laboratory protocol
lab > laboratory
doctor physician nurse clinician patient hospital cardiology pediatric surgeon comorbidity inpatient > clinical medical
medicine medical > clinical health
ehr emr fhir hl7 > healthcare clinical records
icd icd10 snomed loinc cpt > medical coding
rct cdisc sdtm clinicaltrials > clinical trial
kaplan cox > survival analysis
epidemic pandemic outbreak prevalence > epidemiology
pharmacovigilance faers > adverse drug safety
510k 13485 mdr samd 62304 > medical device regulatory
fda gxp gmp > regulatory compliance

# design
ugly prettier beautiful gorgeous sleek stylish uglier hideous unpolished unprofessional tacky > design visual polish
bland boring amateur dated cluttered > design polish
aesthetic appearance > design visual
redesign revamp restyle facelift makeover > design ui
ux > user experience usability
unintuitive clunky confusing intuitive > usability ux
nielsen heuristic > usability evaluation
figma figjam penpot zeplin > design figma
mockup wireframe lofi balsamiq axure > prototype design
font typeface kerning serif woff2 ttf otf helvetica > typography
typography > font
colour > color
palette hue oklch swatch gradient hsl rgb cmyk pantone > color
whitespace gutter > spacing layout
glassmorphism neumorphism brutalist skeuomorphic minimalist > style design
styleguide > style guide
logo wordmark rebrand > brand identity
moodboard > visual direction design
favicon lucide iconography > icon
picture photo pic photograph > image
png jpg jpeg webp avif heic tiff bmp exif gif > image
imagemagick pillow crop resize watermark > image processing
photoshop gimp lightroom retouch > image editing
inkscape > svg vector
flyer brochure pamphlet poster > design print
canva banner thumbnail > graphic design
artwork drawing painting > art illustration
cartoon manga > comic illustration
infographic > visualization design
flowchart swimlane > diagram
mermaid plantuml graphviz drawio excalidraw lucidchart visio dbml nomnoml kroki > diagram
uml c4 structurizr > diagram architecture
bpmn > process diagram
mindmap xmind > mind map
miro whiteboard tldraw > canvas diagram
screenshot screengrab > capture screen
microcopy > ux writing
drew drawn > draw

# audio and video
mp4 mov mkv webm footage avi mpeg timelapse broll > video
ffmpeg transcode codec h264 hls > video encoding
premiere davinci capcut > video editing
manim > video animation
subtitle srt vtt > caption transcript
caption > subtitle
screencast loom > screen recording video
mp3 wav flac ogg m4a aac audacity > audio
sound sfx > audio
song melody chord lyrics midi suno ableton daw synth songwriting spotify > music
podcast > audio episode
yt youtuber vlog > youtube video
storyboard screenplay > script video
film movie cinematic > video
twitch livestream > streaming video

# writing
prose phrasing > writing
wrote written writer writeup > writing
reword rephrase paraphrase > rewrite edit
proofread copyedit > editing grammar
typo spelling misspelled punctuation grammatical spellcheck grammarly languagetool > proofread grammar
slop stilted cliche formulaic > humanize writing
jargon layman layperson > plain language
clearer unclear > clarity clarify
readable flesch > readability
summary > summarize
summarize > summary
tldr recap condense synopsis gist takeaway > summary summarize
essay > writing article
article > blog writing
blog blogger blogpost > post article content
substack beehiiv > newsletter
newsletter > email content
ghostwrite ghostwriter > writing voice
headline tagline slogan > copywriting
copywriter > copywriting copy
novelist worldbuilding protagonist fanfic screenwriter novella subplot > fiction story
storytelling > narrative story
poem poet rhyme > poetry
ebook epub kindle kdp memoir > book
whitepaper > white paper
journalist newsroom > journalism news
eulogy speechwriting > speech
doc docs > documentation
documentation > docs
readme > documentation
docstring jsdoc tsdoc javadoc doxygen rustdoc typedoc > documentation comments
undocumented > documentation
docusaurus mkdocs sphinx vitepress mintlify gitbook readthedocs docsify mdbook nextra fumadocs > documentation site
diataxis > documentation tutorial
howto walkthrough > tutorial guide
faq kb > knowledge base help
sop > procedure process
explain > explanation
eli5 > explain simple
translator deepl > translation
spanish french german portuguese italian dutch > translation language
japanese korean chinese mandarin arabic russian hindi > translation language
md mdx commonmark gfm > markdown
rst restructuredtext asciidoc > documentation markup
glossary > terminology
plagiarism > originality citation

# marketing
marketer cmo martech > marketing
promote promo > marketing promotion
seo > search optimization
serp ahrefs semrush moz dataforseo ubersuggest yoast > seo keyword ranking
backlink linkbuilding > seo link
sitemap hreflang noindex googlebot > seo technical
gsc > search console seo
jsonld microdata > schema structured seo
opengraph > meta social
aeo llmo > ai search optimization
pseo > programmatic seo
ad advert > advertising paid
advertising > ads
ppc adwords sem cpc pmax adsense admob taboola outbrain > ads paid google
roas cpm retargeting remarketing > ads campaign
ctr clickthrough > click conversion
cro > conversion optimization
dropoff abandon > conversion funnel
cta > copy conversion
ab abtest vwo statsig growthbook > experiment testing
ga4 utm > analytics tracking
mixpanel amplitude posthog pendo matomo umami > product analytics
hotjar fullstory > behavior analytics
gtm > market launch strategy
mailchimp klaviyo convertkit brevo marketo braze activecampaign mailerlite omnisend sendinblue > email marketing
drip nurture autoresponder > email sequence
spf dkim dmarc spam > email deliverability
tweet > twitter social
twitter instagram facebook linkedin tiktok pinterest bluesky mastodon snapchat quora farcaster > social media
ig insta reels > instagram social
fb > facebook
subreddit > reddit
xiaohongshu rednote douyin weibo bilibili wechat > social content chinese
hashtag hootsuite > social media
viral virality > social growth
influencer ugc sponsorship > creator marketing
affiliate ambassador > referral program
producthunt > product hunt launch
waitlist prelaunch > launch landing
usp > positioning value
icp > ideal customer profile
persona demographic > audience customer
testimonial > customer proof
webinar tradeshow meetup > event
abm > account marketing
plg > product led growth
repurpose > content social
persuade persuasive convince > persuasion
devrel > developer relations community

# sales, support and commerce
sell sold seller salesperson salespeople > sales
sdr bdr > sales outbound prospecting
prospect > lead sales
leadgen mql > lead generation
outbound > outreach sales
outreach > email prospecting
lemlist salesloft smartlead > cold outreach email
zoominfo clearbit firmographic lusha cognism > lead enrichment
salesforce hubspot pipedrive zoho attio gohighlevel freshsales > crm
crm > sales customer
sfdc soql apex lwc > salesforce
meddic meddpicc bant > sales qualification
battlecard > competitive sales
rival competitor competition > competitive competitor
rfp rfq rfi tender > proposal bid
sow > statement work proposal
haggle bargain counteroffer > negotiation
upsell > expansion revenue
revops > revenue operations
qbr > quarterly business review
csm > customer success
buyer shopper > customer
churn > retention
cancellation unsubscribe winback > churn retention
retain loyalty > retention
nps csat voc > customer feedback satisfaction
zendesk intercom freshdesk helpdesk helpscout gorgias chatwoot > support ticket customer
complaint complain angry unhappy > customer feedback support
refund chargeback dunning > payment billing
shopify woocommerce magento bigcommerce prestashop shopware medusa > ecommerce store
ecommerce storefront shop cart > commerce store
etsy ebay fba asin dropshipping walmart aliexpress shopee lazada taobao > marketplace ecommerce listing
sku stockout restock > inventory
freight 3pl shipment courier > logistics shipping
supplier > vendor procurement
vendor > supplier
erp netsuite odoo sap > erp enterprise
coupon voucher > discount promotion
freemium paywall monetize > pricing subscription

# product and project management
pm > product manager
prd > product requirements document
brd srs > requirements specification
spec > specification requirements
speckit openspec sdd > spec driven development
jtbd > jobs customer discovery
pmf > product market fit
okr > objectives goals
moscow kano wsjf > prioritization
prioritize > priority
priority > prioritize
roadmap milestone > planning
backlog grooming > sprint prioritization
scrum kanban > agile sprint
epic > story backlog
retro > retrospective
standup > status update daily
burndown > sprint velocity
jira asana trello clickup basecamp youtrack wrike smartsheet redmine > project issue task
jql confluence > atlassian
gantt wbs pmo pmp > project planning schedule
deadline overdue > schedule task
breakdown decompose subtask > task decomposition planning
raci daci > responsibility stakeholder
ballpark guesstimate > estimate
idea ideate > brainstorm
brainstorm > ideation idea
vague ambiguous underspecified > clarify requirements
decide choose chose dilemma undecided > decision
versus vs > compare comparison
compare > comparison
comparison > compare
premortem > risk failure
grill skeptic pushback > challenge critique assumptions
swot pestel pestle moat > strategy analysis
strategic strategist > strategy
strategy > strategic
tam > market sizing
dau mau wau > engagement metrics
cofounder founder entrepreneur solopreneur > startup business
ceo coo cxo > executive leadership
cto > technical leadership
mckinsey mece bcg > consulting strategy
kaizen dmaic > process improvement
viable feasible > feasibility validation

# finance
finance > financial
financial > finance
cfo fpa > financial planning
runway burn > cash financial
cashflow treasury > cash flow
money > financial
pnl ebitda cogs opex capex > financial statement
profit profitable > margin financial
bookkeeping bookkeeper ledger accrual depreciation > accounting
quickbooks xero freshbooks qbo myob gnucash beancount hledger > accounting bookkeeping
gaap ifrs > accounting standards
reconcile > reconciliation
reconciliation > reconcile accounting
invoice payable > billing accounting
receipt reimbursement > expense
budget > financial cost
vat gst 1099 w2 deduction hmrc turbotax w9 > tax
payslip paycheck wage > payroll
arr mrr nrr > revenue saas metrics
ltv clv cac payback > unit economics
roi npv irr > return investment financial
dcf wacc comps lbo > valuation financial model
merger buyout takeover > acquisition diligence
fundraise vc > investor fundraising startup
investor > fundraising investment
dilution vesting esop rsu captable > equity
ticker nasdaq nyse dividend shareholder aapl tsla nvda sp500 > stock equity
edgar 10q > sec filing financial
etf 401k ira roth > investment retirement
backtest quant sharpe drawdown backtrader quantconnect vectorbt freqtrade sortino > trading quantitative
trader forex brokerage > trading
rsi macd candlestick bollinger tradingview > technical trading indicator
yfinance bloomberg ohlcv > market data stock
scholes straddle > options pricing
inflation gdp recession > macroeconomic economic
mortgage loan lender amortization > loan credit
underwriting actuarial > insurance risk
realtor landlord reit zillow > real estate property
plaid ach sepa fintech > banking payment
bitcoin btc cryptocurrency binance coinbase > crypto
ethereum eth evm solana web3 dapp onchain nft arbitrum sui aptos starknet > blockchain
hardhat erc20 erc721 openzeppelin vyper erc1155 > smart contract
reentrancy slither > smart contract audit
uniswap aave dex stablecoin > defi
metamask wagmi viem > wallet ethereum
polymarket kalshi > prediction market
donor charity ngo donation > nonprofit fundraising

# legal and compliance
law lawyer attorney counsel paralegal > legal
nda msa > contract agreement legal
agreement clause indemnity indemnification redline > contract legal
liability > legal risk
eula > terms legal
lawsuit sue court plaintiff subpoena > litigation legal
statute legislation jurisdiction > law legal
trademark copyright infringement dmca > intellectual property legal
uspto patentability > patent
licence > license
gpl agpl lgpl copyleft spdx > license compliance
gdpr ccpa cpra lgpd pipeda coppa ferpa pipl pdpa > privacy compliance
dpia dsar dpa ropa > gdpr privacy
pii anonymize pseudonymize redact deidentify > privacy sensitive data
consent > privacy
hipaa phi baa > healthcare compliance privacy
soc2 > soc compliance audit
iso27001 27001 isms > iso security compliance
pci dss > payment compliance
sox icfr coso > controls audit compliance
nist fedramp cmmc nis2 stig fisma hitrust csf > security compliance
vanta drata grc > compliance governance
compliant regulation > compliance regulatory
regulatory > regulation compliance
auditor > audit
kyc aml kyb ofac laundering sanctions > compliance financial screening
esg csrd ghg carbon emissions > sustainability
capa qms 9001 fmea > quality management
osha ehs > safety compliance
docusign esignature > signature contract
llc bylaws > corporate legal

# office and personal work
excel xlsx xls xlsm workbook > spreadsheet excel xlsx
spreadsheet worksheet > excel xlsx
vlookup xlookup sumif countif pivottable sumifs countifs sumproduct hlookup iferror > excel formula
vba openpyxl xlsxwriter > excel spreadsheet
gsheets gsheet > google sheets spreadsheet
docx msword > word document
letterhead > document template
odt libreoffice ooxml > office document
powerpoint ppt pptx > presentation slides pptx
slide deck slideshow keynote > presentation slides
presentation > slides
marp slidev revealjs > slides markdown
acrobat pypdf pdfplumber pymupdf reportlab fillable pdftk qpdf ghostscript pdfjs weasyprint wkhtmltopdf > pdf
pandoc markitdown docling > document conversion markdown
convert > conversion
gmail outlook inbox mailbox imap mail thunderbird fastmail protonmail > email
gdrive gdocs gsuite gws > google transaction
sharepoint onedrive o365 m365 office365 onenote > microsoft office
dropbox > file storage
gcal calendly caldav appointment reschedule > calendar scheduling
agenda > meeting
fireflies otter granola > meeting transcript notes
slack discord telegram whatsapp imessage dingtalk mattermost wecom msteams > messaging chat
lark > feishu
feishu > lark
obsidian logseq roam evernote zettelkasten pkm joplin readwise > notes knowledge
wikilink dataview > obsidian
wiki knowledgebase > knowledge base
airtable coda > database table
todo todoist omnifocus gtd > task productivity
procrastinate pomodoro distracted adhd overwhelmed > productivity focus
declutter disorganized > organize cleanup
folder > directory file
zip unzip tarball 7z > archive compress
rss > feed news
memo comms > communication internal
diary > journal
toggl clockify timesheet > time tracking

# people, learning and daily life
hire > recruiting interview
recruit recruiter headcount > hiring candidate
hr hris > human resources employee
staff workforce personnel > employee
cv > resume
jobseeker jobhunt > job search career
salary > compensation
appraisal > performance review employee
layoff offboarding > employee hr
mentor mentee > coaching
teach taught tutor > learning lesson education
teacher classroom student pupil homework > education learning
syllabus curriculum lms moodle > course education
beginner newbie novice > learn tutorial
anki flashcard > spaced repetition study
quiz exam mcq > assessment questions study
ielts toefl > english exam
workout gym marathon strava garmin fitbit weightlifting cardio > fitness training
diet calorie > nutrition
cook dinner grocery > recipe meal
trip vacation itinerary hotel airbnb sightseeing airfare > travel
anxiety burnout therapy therapist > mental health
horoscope zodiac tarot bazi > astrology divination
dnd ttrpg > tabletop game

# hardware and embedded
arduino esp32 stm32 microcontroller mcu platformio esp8266 rp2040 nrf52 micropython avr > embedded firmware
freertos zephyr bootloader > embedded firmware
i2c spi uart gpio jtag > embedded hardware
raspberry rpi yocto buildroot > embedded linux
mqtt zigbee lorawan > iot
ble > bluetooth
homeassistant homekit esphome thermostat > home automation
kicad altium gerber schematic > pcb electronics
verilog vhdl systemverilog vivado asic > fpga hardware
ros ros2 gazebo urdf mujoco drone rviz moveit px4 ardupilot > robotics
plc scada modbus opcua > industrial control
autocad solidworks freecad openscad cadquery dxf > cad
revit ifc > bim construction
gcode filament slicer > 3d printing
ebpf syscall > kernel linux
`;
