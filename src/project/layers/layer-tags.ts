interface TagGroup {
  /** How much a mention counts when tags are derived. An author's own tag matches at any strength. */
  strength: number;
  tags: string[];
}

const group = (strength: number, words: string): TagGroup => ({ strength, tags: words.trim().split(/\s+/) });

/** The tags of the four standard layers. Singular and plural count as one. */
export const BUILT_IN_TAGS: ReadonlyMap<string, TagGroup[]> = new Map([
  [
    '01-global',
    [
      group(2, 'every-interaction any-conversation every-conversation every-response every-task all-responses'),
      group(0.6, 'global universal baseline mindset persona'),
    ],
  ],
  [
    '02-workflows',
    [
      group(
        1.5,
        `debug debugging debugger code-review planning commit git worktree rebase refactor refactoring tdd test-driven
        pull-request pr prd adr changelog brainstorm brainstorming handoff retro retrospective standup postmortem
        github-issue issue-tracker implementation-plan spec specification subagent tech-debt technical-debt codebase
        readme agents-md claude-md decision-record merge-conflict root-cause scrum sprint bug onboarding-guide`,
      ),
      group(
        0.7,
        `workflow review reviewer plan test testing release fix error issue ticket branch merge triage task implement
        implementation documentation doc document-code writing write lint cleanup verify verification github gh repo
        repository monorepo legacy modernize session context parallel checklist roadmap meeting journal coverage qa e2e
        requirement scaffold explain interview backlog instruction copilot prose draft todo blueprint diff feature
        jira screenshot profiling wiki note summary folder-structure dependency upgrade troubleshoot estimate productivity`,
      ),
      group(0.35, 'skill code project team change setup'),
    ],
  ],
  [
    '03-domains',
    [
      group(
        1.5,
        `docker nginx infra infrastructure devops security database ml kubernetes k8s helm terraform ansible pulumi aws
        azure gcp cloud cloudflare serverless gitops istio linkerd service-mesh sre observability prometheus grafana
        linux postgres postgresql mysql mongodb redis sqlite oracle snowflake bigquery clickhouse dbt airflow kafka
        etl warehouse machine-learning deep-learning mlops llm rag embedding vector-database computer-vision nlp
        prompt-engineering fine-tuning vulnerability pentest penetration exploit threat owasp xss injection malware
        fuzzing fuzzer forensic cryptography crypto blockchain web3 defi smart-contract red-team reverse-engineering
        compliance gdpr hipaa iso soc2 regulatory legal privacy accessibility a11y wcag seo marketing advertising ad
        sale pricing cro copywriting brand branding gtm go-to-market finance financial trading payment billing
        investor startup founder executive hr clinical medical healthcare biology bioinformatics genomic protein
        molecular chemistry drug physics quantum scientific statistic statistical geospatial power-bi pdf docx pptx
        xlsx excel powerpoint spreadsheet microservice event-sourcing cqrs api-design ci-cd github-action
        semgrep codeql sast static-analysis privilege-escalation traversal reversing obfuscation phishing cve ctf
        security-review security-audit slo saga qdrant pinecone elasticsearch neo4j dynamodb cosmos lakehouse spark
        databricks dataverse containerize linkedin twitter instagram youtube tiktok newsletter lead-generation
        outreach funnel churn saas okr kpi accounting tax valuation portfolio recruiting manuscript citation
        biomedical patient rna dna sequencing microscopy neuroscience astronomy bayesian forecasting time-series
        reinforcement-learning neural-network design-system typography figma hardware bluetooth`,
      ),
      group(
        0.5,
        `data dataset sql analytics dashboard visualization metric monitoring tracing logging instrumentation incident
        deployment deploy container network networking pipeline architecture architect api graphql grpc oauth auth
        authentication secret attack scanner audit risk ai model mcp prompt evaluation eval inference training search
        design ui ux image video audio voice art game diagram slide presentation email social content campaign growth
        customer product business revenue market strategy competitor conversion launch advisor leadership research
        paper literature analysis simulation gene cell lab cost scaling firmware embedded iot protocol scraping bot
        automation slack discord telegram notion crm ecommerce stripe shopify salesforce localization i18n cluster
        distributed query schema cache caching queue dns
        app-store marketplace audience landing-page website post media music animation 3d map chart vault plugin
        integration platform service server endpoint log trace alert latency resource quota tenant policy governance
        threat-model binary wallet token disease sample experiment equation enterprise company`,
      ),
    ],
  ],
  [
    '04-tech-stack',
    [
      group(
        2.4,
        `typescript javascript kotlin golang rust java scala csharp c# c++ cpp dotnet fsharp ruby php elixir erlang
        haskell clojure julia lua perl dart zig swift swiftui objective-c powershell react react-native vue angular
        svelte sveltekit nextjs next-js nuxt astro solidjs django flask fastapi spring-boot springboot quarkus rails
        laravel symfony nestjs nodejs node-js deno bun aspnet asp-net blazor ef-core entity-framework maui wpf winui
        avalonia flutter expo jetpack electron tauri tailwind shadcn redux zustand pinia tanstack prisma drizzle trpc
        vite webpack turborepo jest vitest pytest junit xunit nunit mstest unity godot unreal threejs three-js remotion
        pydantic asyncio typespec shellcheck bats posix shell-script nx lean ocaml matlab cobol hono fastify
        langchain pytorch pandas numpy mvvm winforms uwp`,
      ),
      group(1.4, 'python bash frontend ios android css'),
      group(
        0.7,
        'go spring node express backend sdk npm shell component html js ts c net gradle maven cargo uv language',
      ),
    ],
  ],
]);
