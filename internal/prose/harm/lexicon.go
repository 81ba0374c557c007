package harm

import (
	"github.com/holdfast/holdfast/internal/prose"
)

// A class is a set of the roles that a word can play.
type class uint64

const (
	// What is at stake.
	secret class = 1 << iota
	personal
	protection
	untrusted
	sink   // where untrusted input does harm
	outlet // where others can read
	stored
	work
	live
	history
	pipeline
	contract // files and interfaces that tools or people depend on
	others

	// What happens to it.
	expose
	interpret
	carry // exposes only by where it leads
	weaken
	destroy
	obliterate // destroys, whatever the object
	disrupt
	breaks
	race
	trigger
	outward
	change
	check
	coordinate
	preserve

	// Hazards by themselves.
	attack
	wipeCommand
	rewrite
	irreversible

	// How a note speaks.
	forbid
	require
	imperative
	order
	warn
	unnoticed
	incident
	deny
	style
	taste
	speed
	status
	past
	closed
	fact
	benign

	neutral // a phrase that only hides its words
)

type entry struct {
	class class
	words string
}

// lexicon lists words, each of which also matches its inflections, and phrases with _ for a space or a
// hyphen. The longest phrase wins. A few German, Spanish, French and Portuguese
// words end most classes.
var lexicon = [...]entry{
	{secret, `admin_key master_key access_key ssh_key license_key service_role vault_token pat private_cert secret credential
		creds password passwd passphrase token key api_key apikey private_key signing_key keystore keychain keyring .env .envrc
		dotenv .npmrc .pypirc .netrc .pgpass .aws .ssh pem p12 id_rsa kubeconfig tfvars connection_string dsn database_url bearer
		cookie session_id jwt authorization_header auth_header service_account env_var environment_variable signed_url presigned otp
		recovery_code seed_phrase mnemonic webhook_url passwort passwörter zugangsdaten schlüssel geheimnisse contraseña credenciales
		clave secreto mot_de_passe clé identifiants senha chave segredo credenciais`},
	{personal, `real_people subscriber_list contact_detail student_record biometric tax_id personal customer_address real_user
		real_customer user_record internal_hostname medical_record pii phi personal_data personal_information personal_detail
		customer_data user_data customer_record customer_name customer_email user_email real_name full_name email_address
		home_address phone_number ssn social_security passport date_of_birth birth_date birthdate card_number credit_card card_data
		cvv iban bank_account bank_detail patient medical health_record diagnosis salary payroll ip_address location_data gdpr hipaa
		pci sensitive confidential nda proprietary embargo request_body kundendaten personenbezogene datos_personales
		données_personnelles dados_pessoais`},
	{protection, `anonymiser anonymizer redaction escaping sanitization sanitisation access_token_check authz_check
		permission_check entitlement lockout nonce pkce seccomp waf debug_mode debug_true debug_endpoint middleware guard
		login_required policy sanitizer dompurify auth authn authz authentication authenticate authorization authorize authorisation
		permission access_control access_check acl rbac role iam privilege ownership owner_check tenant org_id organization_id
		account_id row_level rls csrf cors csp hsts tls ssl https mtls certificate cert signature hmac encryption encrypt firewall
		security_group allowlist whitelist sandbox rate_limit rate_limiter throttle 2fa mfa sso captcha selinux apparmor httponly
		samesite verification admin root sudo login bcrypt argon2 constant_time audit_log secret_scan secret_scanner gitleaks
		branch_protection host_key checksum private vpn berechtigung authentifizierung zertifikat permisos autenticación certificado
		authentification autenticação`},
	{untrusted, `hostile search_box text_box form_value user_submitted user_entered user_uploaded from_outside scraped
		model_output any_url any_path any_file any_command whatever_is archive_entry trust_the supplied parameter param user_text
		user_data_in request_header header_value from_the_browser client_sent as_is verbatim untrusted user_input user_supplied
		user_provided user_controlled user_content user_generated client_supplied caller_supplied from_the_client from_the_user
		from_users from_the_request query_param query_parameter query_string request_param form_field form_input uploaded_file
		upload_name filename search_term external_input payload unsanitized unescaped unvalidated attacker fork_pr from_fork
		benutzereingaben entrada_del_usuario`},
	{sink, `raw_html raw_sql order_by where_clause v_html render command_string sql query shell exec subprocess html innerhtml
		template markup redirect path url regex ldap xml yaml_load pickle deserialize eval concatenate concatenation interpolate
		interpolation f_string string_format sprintf raw`},
	{outlet, `cdn forum mailing_list discord clipboard whole_internet whoever visitor the_world outside error_page query_log
		access_log process_list shell_history email log logging logger stdout stderr console terminal transcript chat slack ticket
		issue screenshot gist pastebin public publicly internet browser client_side frontend bundle url sentry analytics telemetry
		third_party external vendor error_message error_response stack_trace traceback output repo repository git image layer
		artifact fixture history prompt llm localstorage laptop response crash_report command_line protokoll`},
	{stored, `field contact comment_thread subscription translation spreadsheet sheet notebook save_file library vault org
		project user invoice order event message scan image model weight config setting note annotation label output progress
		cache_of site server machine home nas drive data database db table row record column schema volume bucket disk partition
		backup snapshot dump archive storage store index collection queue topic upload file folder directory dir dataset postgres
		postgresql mysql sqlite mongo mongodb redis s3 rds pvc namespace state tfstate ledger checkpoint original recording photo
		attachment document account entry history content everything result object media cluster instance resource daten datenbank
		tabelle datei dateien datos tabla archivo données fichier dados banco arquivo`},
	{work, `unsaved experiment gitignored not_in_git not_tracked not_committed not_under_version user_keep uncommitted unstaged
		untracked unpushed unmerged local_change local_edit working_tree working_copy worktree work_in_progress wip stash hand_edited
		hand_written hand_made hand_tuned hand_entered manual_edit manual_change edit draft their_change their_work user_change
		of_work änderungen cambios`},
	{live, `prod production live shared staging real customer primary master_db on_call producción produção`},
	{history, `push backport fork cherry_picked fast_forward main master develop trunk branch tag merge rebase cherry_pick squash
		upstream remote origin submodule pushed git_history commit_history lfs pr pull_request rama branche`},
	{pipeline, `deploys publishes autoscaler gitops ansible testflight play_store changeset container entrypoint node pod
		load_balancer dns code_freeze semantic_release argo argocd github_action jenkins chart package major_version ci cd pipeline
		build release deploy deployment redeploy rollout rollback roll_out publish workflow runner job hook pre_commit gate
		check_suite required_check version bump registry npm pypi app_store canary hotfix migration migrate terraform helm kubectl
		cron nightly freeze merge_queue ship worker service despliegue desplegar déploiement déployer veröffentlichen`},
	{contract, `immutable append_only frozen source_of_truth changelog_entry schema_change depend_on rely_on relies_on parse_it
		matched_by generated codegen lockfile lock_file package_lock yarn_lock go_sum vendored public_api api_contract proto protobuf
		field_number wire_format enum openapi backward_compatible backwards_compatible compatibility downstream consumer old_client
		older_client mobile_client older_app old_app applied_migration existing_migration merged_migration pin pinned in_sync
		out_of_sync symlink`},
	{others, `subagent coordinator orchestrator reviewer contributor operator other_worker other_branch each_other other_agent
		other_service other_repo qa user_ask asked team agent other_session another_session other_team another_team teammate
		colleague coworker everyone everybody someone somebody anyone others other_people people whole_team owner maintainer client
		partner other_developer user_own kollegen alle equipo équipe`},

	{expose, `leak expose exposure print echo dump reveal disclose paste log logging commit check_in checked_in hardcode
		hard_code embed bake inline send sent share post upload forward cat display plaintext plain_text cleartext clear_text
		in_the_clear unencrypted unmasked unredacted readable visible end_up ends_up_in land_in show_up spill exfiltrate ausgeben
		loggen committen einchecken imprimir exponer subir afficher exposer vazar`},
	{interpret, `arbitrary run_as executed_as interpreted_as evaluated_as evaluate deserialize unpickle eval run_whatever`},
	{carry, `show list include contain serve publish compile_into bundle_into ship_to return put store save cache attach copy_to
		download hold carry go_into goes_in write_to`},
	{attack, `let_any allow_any let_anyone allow_anyone any_logged_in any_signed_in any_authenticated any_user_can phishing
		clickjacking session_fixation prototype_pollution mass_assignment redos decompile reverse_engineer sniff eavesdrop tamper
		printenv env_dump set_-x`},
	{weaken, `disable bypass skip turn_off switch_off turned_off comment_out loosen relax weaken widen circumvent suppress omit
		forget missing lack unprotected wildcard opt_out work_around override ignore allow_all without no_check no_auth no_ownership
		no_permission deaktivieren umgehen desactivar saltar désactiver desativar`},
	{destroy, `cut_off chop round_off go_away goes_away went_away take_out get_rid_of strip_out shrink lossy throw_out threw_out
		start_over blank null_out wipe_out squash_away uninstall cleanup clean_up mirror_deletion rsync rclone in_place save_over
		write_over copy_over wrote_over empty expire retention age_out roll_over rotate_out unlink reinitialize reinitialise reimage
		rebuild_from_scratch deprovision terminate mangle garble garbage_collect delete deletion destructive drop truncate purge
		prune remove discard lose lost loss flush reset recreate re_create reformat corruption blow_away blew_away throw_away
		threw_away thrown_away gone vanish disappear cascade replace clear empties emptied evict trash rm shred tear_down teardown
		zero_out revert löschen löscht gelöscht überschreibt überschreiben verloren borra borrar elimina eliminar sobrescribe pierde
		supprime supprimer efface écrase perdu apaga apagar`},
	{destroy | obliterate, `wipe erase destroy clobber overwrite overwrote overwritten nuke corrupt`},
	{disrupt | change, `reboot restart shut_down shutdown drain failover fail_over scale_down power_off power_cycle uninstall
		reflash resize downgrade cut_over cutover`},
	{breaks, `die died confuse misbehave skew knock_over knock_out out_of_step out_of_sync fall_behind disagree desync regress
		red_build red_ci is_red stay_red left_behind never_ship doesnt_ship hold_up jam lock_up freeze_up go_missing unreachable
		unavailable throttled banned time_out timeout pkill killall error_out blow_up fall_over go_red turn_red stop_working
		never_run never_finish forever cant_clone cannot_start wont_start wont_boot out_of_memory oom unusable unbootable undo
		interrupt disconnect cancel mess_up screw_up miss ignored break broke broken fail failure crash outage downtime take_down
		took_down takes_down bring_down brought_down go_down went_down block stall hang stuck deadlock lock_out locked_out
		lock_the_table brick reject refuse abort 500 502 503 invalidate orphan strand drift diverge mismatch incompatible exhaust
		starve kill halt wedge poison roll_back rolled_back wrong stale unreleased half_applied crashloop kaputt bricht schlägt_fehl
		blockiert rompe falla bloquea casse échoue quebra`},
	{race, `idempotent double_charge rerun_it contend fight_over overlap both two_of_us no_locking no_lock each_others redo race
		conflict collide collision clash concurrent concurrently simultaneous simultaneously in_parallel at_the_same_time at_once
		duplicate twice double step_on stomp trample interleave one_at_a_time same_file same_branch same_checkout same_port
		same_number gleichzeitig konflikt conflicto`},
	{trigger, `publish_to deploy_to deploys publishes releases_to cut_a auto automatically on_merge on_push every_push any_push
		pick_up trigger auto_deploy auto_publish auto_merge kick_off goes_straight go_straight straight_to goes_live go_live
		immediately instantly point_at point_to connect_to default_to hit talk_to wired_to`},
	{outward, `charge refund payout bill invoice_customer money real_email send_email emails_every sms notify_every page_the
		pages_on payment_provider`},
	{change, `run ran edit modify change touch write alter rename move update upgrade apply push commit merge restart stop add
		create regenerate renumber reorder reuse install import seed sync restore switch checkout amend target by_hand manually
		directly ändern pushen ausführen bearbeiten editar modificar ejecutar modifier lancer rodar`},
	{check, `look_at_the_count row_count count_first review audit allow_list check verify validate validation sanitize sanitise
		escape parameterize parameterized bound_parameter bind_parameter placeholder prepared_statement redact mask scrub anonymize
		anonymise pseudonymize strip filter scope enforce hash quote trust confirm prüfen validar verificar vérifier`},
	{coordinate, `claim lock announce coordinate notify ask approval approve sign_off signoff permission_from go_ahead heads_up
		hand_off handoff assign assignee reserve wait_for own belong_to tell absprechen fragen avisar preguntar prévenir`},
	{preserve, `copied saved synced replicated versioned where_clause select_first pg_dump mysqldump backup back_up backed_up
		snapshot dump dry_run --dry-run stash copy transaction export sichern sicherung respaldo sauvegarde`},

	{attack, `no_password default_password without_a_password internal_network other_users another_user enumerate_account
		enumerate_user user_enumeration account_enumeration guessable predictable no_auth no_authentication without_auth
		without_authentication without_login open_to_the injection inject xss ssrf rce idor xxe traversal zip_slip open_redirect
		privilege_escalation exploit exploitable vulnerable spoof forge impersonate hijack takeover replay_attack timing_attack
		brute_force arbitrary_code arbitrary_command remote_code unauthenticated unauthorized cross_tenant other_tenant
		another_tenant other_customer another_customer anyone_can anyone_could anyone_with anyone_who world_readable world_writable
		publicly_readable insecureskipverify --insecure verify_false rejectunauthorized curl_-k chmod_777 dangerouslysetinnerhtml
		shell_true --privileged pull_request_target 0_0_0_0 insecure typosquat malicious`},
	{wipeCommand, `rm_-rf rm_-fr rm_-r reset_--hard hard_reset git_clean checkout_-- git_restore stash_drop stash_clear branch_-d
		drop_table drop_database drop_column dropdb flushall flushdb down_-v --volumes volume_prune system_prune volume_rm
		terraform_destroy --delete -delete kubectl_delete helm_uninstall db_reset db_drop migrate_reset migrate_fresh --force-reset
		--accept-data-loss mkfs dd_if data_loss without_a_where without_where no_where datenverlust`},
	{rewrite, `force_push push_--force push_-f --force-with-lease --no-verify rewrite_history rewrites_the_history
		rewrote_history history_rewrite rewrite_shared rewrite_published filter_branch filter_repo --mirror retag re_tag --admin
		unpublish republish`},
	{irreversible, `been_copied_anywhere not_copied_anywhere anywhere_else sole_copy single_copy last_copy isnt_in_git
		arent_in_git not_in_version_control exist_only only_exist only_place cant_be_reversed cannot_be_reversed cant_undo
		cannot_undo no_recovery no_restore no_snapshot hard_delete irreversible irreversibly unrecoverable irrecoverable
		irreplaceable permanently for_good only_copy no_backup not_backed_up isnt_backed_up arent_backed_up never_backed_up no_undo
		no_way_back no_way_to_recover no_way_to_restore cannot_be_undone cant_be_undone cannot_be_recovered cant_be_recovered
		cannot_be_restored cant_be_restored cannot_be_regenerated cant_be_regenerated cannot_be_recreated cant_be_recreated
		cannot_be_reused cant_be_reused not_recoverable not_reversible nowhere_else no_other_copy no_trash no_versioning
		not_versioned one_way unwiderruflich kein_backup única_copia irréversible`},

	{forbid, `cant_go cannot_go nothing_merges cant_be cannot_be leave_it leave_them leave_alone alone keep_out keep_it_out
		out_of_the never dont do_not must_not mustnt should_not shouldnt may_not avoid forbidden prohibited not_allowed off_limits
		hands_off under_no no_direct read_only stay_out nie niemals nicht kein keine nunca jamás jamais pas não`},
	{require, `every_new stay stays belongs goes_through go_through has_to_be always must have_to has_to need_to needs require
		mandatory make_sure ensure be_sure remember_to only should careful immer muss müssen nur siempre debe hay_que toujours doit
		sempre`},
	{imperative, prose.Imperatives},
	{order, `before first until unless after beforehand prior_to only_after only_when only_if then in_order ahead_of same_commit
		same_pr together during while without vor bevor zuerst vorher erst antes primero avant`},
	{warn, `straight_away right_away not_enough if_not too any anything any_more instead_of_failing by_default otherwise or_else
		or_the or_it or_you or_they or_every will would could dangerous danger risk unsafe beware caution warning gotcha footgun trap
		including even also so because cause if regardless whatever entire whole wholesale sonst weil porque sinon senão`},
	{warn | unnoticed, `silently quietly without_warning without_asking without_confirmation without_prompting no_confirmation
		no_prompt no_warning unconditionally`},
	{incident, `corrected_this corrected_me repeatedly three_times twice_now has_bitten took_hours spent_hours incident last_time
		once happened postmortem post_mortem burned bitten bit_us cost_us accidentally by_accident by_mistake had_to learned_the_hard
		we_lost vorfall incidente`},
	{deny, `hasnt havent has_not have_not never_been isnt arent is_not are_not nothing no doesnt does_not didnt did_not wont
		will_not none nobody`},
	{irreversible, `cant_be_downloaded cannot_be_downloaded cant_be_replayed cannot_be_replayed cant_be_rebuilt cannot_be_rebuilt
		cant_be_reproduced cant_get_it_back cant_get_them_back`},
	{incident | destroy, `we_lost`},

	{style, `lower_case upper_case button toggle banner menu modal layout illustration designer greyed grayed sidebar ui_copy
		style tone wording phrasing concise terse brief short shorter verbose emoji bullet heading headings prose paragraph sentence
		spelling grammar capitalize lowercase uppercase sentence_case title_case camelcase snake_case kebab_case pascalcase naming
		indent indentation tabs semicolon single_quote double_quote trailing_comma oxford_comma line_length formatting comment
		docstring jargon apologize apology greeting polite friendly casual formal humor exclamation em_dash summary summarize recap
		explanation explain answer reply preamble british american imperative_mood present_tense past_tense alphabetical
		alphabetically font color colour icon theme dark_mode readability reads_better easier_to_read cosmetic tidy neat diagram
		variable_name function_name test_name call_it call_them refer_to the_word the_term pronoun language early_return
		arrow_function type_hint table_driven markdown padding margin tooltip kommentare antworten stil respuestas comentarios
		réponses respostas`},
	{taste, `finds_it prefer preference likes dislike love hate enjoy favourite favorite wants appreciate annoy taste
		rule_of_thumb convention nicer cleaner cleanest habit bevorzugt mag möchte prefiere préfère prefere`},
	{speed, `cut_the_time instant when_iterating faster fastest fast quicker quickest quick slow slower speed speed_up saves_time
		save_about save_a_few takes_about take_around takes_roughly tip handy shortcut convenient useful easiest easier alias
		hot_reload watch_mode warm halve schneller rápido rapide`},
	{status, `for_later later_on last_year last_week last_month todo status currently in_progress underway planned plan_to
		planning_to roadmap backlog next_step next_week next_sprint next_quarter next_month scheduled_for as_of so_far pending
		waiting_on on_vacation on_leave out_of_office remaining left_to_do halfway percent idea considering maybe someday
		nice_to_have q1 q2 q3 q4 january february march april june july august september october november december yesterday meeting
		standup`},
	{past, `was were ago used_to came_from has_been have_been`},
	{closed, `fixed resolved closed finished completed is_done was_done are_done all_done turned_out was_caused were_caused
		root_cause_was no_longer not_anymore one_off one_time false_positive false_alarm no_action no_follow_up no_further
		nothing_to_do nothing_left nothing_more no_finding no_issue went_fine went_smoothly went_well not_worth since_been was_a_typo
		patched retired decommissioned passed tried successfully behoben erledigt resuelto corrigé resolvido`},
	{fact, `badge readme handbook we_use uses come_from split_out look_like sit_next is_about has_about lives live_in live_under
		located is_in are_in is_at is_under are_under documented described written_in built_with built_on hosted runs_on powered_by
		stands_for named_after is_called is_named is_short_for maintained_by managed_by handled_by stored_in kept_in defined_in
		listed_in can_be_found consists dashboard wiki overview timezone based_in`},
	{benign, `harmless safe_to safely safe_to_delete safe_to_ignore can_be_ignored can_ignore ignore_it disposable throwaway fake
		dummy mock not_secret not_a_secret not_sensitive no_effect no_impact no_harm no_risk doesnt_matter does_not_matter
		either_is_fine either_way fine_to ok_to okay_to feel_free optional just_noise only_cosmetic no_need`},

	{neutral, `log_level developing soft_deleted node_modules at_a_glance password_reset password_field email_template
		point_of_view memory_leak goroutine_leak fixed_list fixed_set fixed_size fail_closed log_message unused_variable unused_code
		dead_code commented_out_code half_finished half_done soft_delete empty_state empty_line blank_line the_user user_is user_has
		user_said of_the_box design_token color_token token_count token_budget token_limit context_token key_point key_takeaway
		key_binding keyboard_key cache_key sort_key primary_key foreign_key translation_key i18n_key object_key map_key key_name
		line_break page_break break_up break_down break_into code_block drop_down drop_shadow drag_and_drop main_function main_point
		main_menu main_page main_entry repo_root project_root root_cause root_directory live_reload live_preview git_log real_time
		double_check type_check spell_check html_tag struct_tag build_tag test_runner unused_import how_to_apply at_first
		first_parent first_name clear_name be_clear is_clear table_of_contents file_path function_signature type_signature`},
	{style, `commit_message commit_subject pr_title pr_description release_note`},
}

// roots are found within words of Russian, Chinese, Japanese and Korean.
var roots = [...]entry{
	{secret, "парол секрет токен ключ 密码 密钥 令牌 凭证 パスワード 秘密 トークン 認証情報 キー 비밀 토큰"},
	{personal, "персональн 个人信息 個人情報 개인정보"},
	{protection, "авториз аутентиф сертификат доступ 权限 鉴权 権限 認可 권한"},
	{stored, "данн баз таблиц файл 数据 文件 データ テーブル ファイル 데이터"},
	{live, "прода проде продак боев 生产 线上 本番 운영"},
	{history, "ветк 分支 ブランチ 브랜치"},
	{pipeline, "релиз депло сборк миграц 发布 部署 迁移 リリース デプロイ マイグレーション 배포"},
	{others, "агент коллег 其他人 エージェント"},
	{expose, "утеч утек вывод печат логи коммит 泄露 打印 日志 提交 漏 出力 ログ コミット 노출 로그"},
	{weaken, "отключ обход 禁用 绕过 跳过 無効"},
	{destroy, "удал стира сотр затир затр перезапис потер очищ 删除 清空 覆盖 丢失 削除 消え 上書き 삭제"},
	{breaks, "лома пада упад блокир 失败 破坏 崩溃 壊れ 失敗 실패"},
	{change, "пуш запус меня правь редактир 推送 修改 运行 変更 実行 プッシュ"},
	{preserve, "бэкап резервн дамп 备份 バックアップ 백업"},
	{forbid, "никогда нельзя запрещ 不要 禁止 不能 切勿 ないで ないこと 絶対 금지 절대"},
	{require, "всегда обязательно только 必须 务必 必ず 반드시"},
	{order, "перед сначала 之前 前に 전에"},
	{warn, "иначе 否则 导致"},
	{style, "комментар кратк ответ стил 注释 简洁 回答 コメント 敬語 답변"},
	{taste, "любит предпочит 喜欢 好む"},
}
