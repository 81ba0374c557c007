package capture

const englishSigns = `the is are and to of it this that you we i not dont never always use with for in on be should must
	please what why how can my our only just all from its keep add fix have at but go no a as do me so an if after
	before was will by or`

var english = grammar{refine: refineEnglish, lists: []wordList{
	{filler, `ok okay k so and but also oh ah hmm hm um uh well hey hi hello yeah yep yes yup sure right alright cool
		great nice good_morning thanks thank_you thx anyway anyways plus then now next finally lastly ugh lol haha
		perfect one_more_thing one_thing another_thing though however because since honestly basically look$ first_off
		it_would$`},
	{softens, `please pls plz kindly just again still really definitely absolutely seriously simply obviously generally
		ideally first do_please try_to try_and make_sure_to make_sure_you be_sure_to remember_to be_careful_to sorry
		fine$`},
	{sequel, `^now ^then ^next ^anyway ^go_ahead ^start ^begin ^carry_on ^continue ^proceed ^get_started`},
	{notes, `fyi btw by_the_way note_that note$ nb ps heads_up for_context for_reference for_the_record
		for_your_information so_you_know keep_in_mind bear_in_mind remember_that remember$ remember_we reminder be_aware
		as_a_reminder context$ background$ important$ please_note in_case_it_matters in_case_it_helps dont_forget_that`},
	{objects, `actually no$ nope nah no_no wait no_wait wrong$ correction not_quite oops whoops my_bad my_mistake
		hold_on hang_on not_exactly to_clarify to_be_clear sorry_no`},
	{denies, `^no$ ^nope ^nah ^no_no ^wrong$ ^not_quite ^thats_wrong$ ^incorrect$ ^stop$`},
	{polite, `can_you could_you would_you will_you can_u could_u would_you_mind do_you_mind can_we could_we
		id_like_you_to i_want_you_to i_need_you_to i_would_like_you_to would_it_be_possible_to id_appreciate_it_if_you
		go_ahead_and it_would_be_great_if_you would_be_great_if_you id_prefer_if_you id_prefer_you be_great_if_you`},
	{softens | lasting, `from_now_on going_forward in_future in_the_future from_here_on moving_forward next_time
		as_a_rule`},
	{softens | taskBound, `for_now for_today for_this_task for_this_pr this_time`},
	{joins, `and then also or just plus now so`},
	{breaks, `but because although whereas can_you could_you without_touching without_changing without_modifying
		without_adding without_breaking without_using so_whatever so_anything so_everything`},
	{asks, `^what ^whats ^why ^how ^hows ^where ^wheres ^who ^whos ^which_one ^is ^isnt ^are ^arent ^does ^doesnt_it
		^did ^do_you ^do_we ^do_i ^do_they ^can_i ^should_i ^should_we ^should_it ^should_the ^shall ^would ^could_it
		^could_this ^will ^was ^has ^have_you ^have_we ^am_i ^any_idea* ^any_thoughts ^any_reason ^any_chance ^thoughts
		^wdyt ^when_did ^when_is ^when_does ^when_should ^when_do ^dont_you ^dont_we ^shouldnt ^wouldnt ^didnt_you
		^didnt_we ^remember_when ^must_i ^must_we ^may_i ^could_i`},
	{orders, `^add ^adjust ^analyze ^analyse ^answer ^apply ^ask ^audit ^benchmark ^break ^bring ^build ^bump ^call
		^change ^check ^clean ^clear ^close ^comment ^commit ^compare ^configure ^confirm ^continue ^convert ^copy
		^count ^create ^cut ^debug ^define ^delete ^deploy ^describe ^dig ^disable ^do ^document ^double_check ^draft
		^drop ^dump ^edit ^enable ^explain ^export ^extend ^extract ^fetch ^figure ^fill ^find ^finish ^fix ^flag
		^format ^generate ^get ^give ^go ^grep ^handle ^have_a ^help ^hook ^implement ^import ^improve ^include ^inline
		^insert ^install ^investigate ^kill ^let_me ^lets ^lint ^list ^load ^log ^look ^make ^mark ^mention ^merge
		^migrate ^mock ^move ^name ^open ^optimize ^parse ^pass ^paste ^pick ^pin ^plot ^point ^port ^prefix ^prepare
		^print ^profile ^propose ^pull ^push ^put ^read ^rebase ^rebuild ^redo ^reduce ^refactor ^regenerate ^remind
		^remove ^rename ^replace ^report ^reproduce ^rerun ^re_run ^reset ^resolve ^restart ^restore ^retry ^return
		^revert ^review ^rewrite ^roll ^run ^save ^scaffold ^search ^see ^send ^set ^ship ^show ^sign ^simplify ^sketch
		^sort ^speed ^spin ^split ^squash ^start ^stash ^store ^suggest ^summarize ^summarise ^swap ^switch ^tag ^take
		^tell ^test ^throw ^tidy ^trace ^translate ^try ^turn ^undo ^update ^upgrade ^validate ^verify ^walk ^wire ^wrap
		^write ^carry_on ^proceed ^keep_going ^keep_working ^keep_digging ^keep_looking ^i_need_a ^i_need_an ^i_want_a
		^i_want_an ^i_want_to ^i_need_to ^id_like_a ^id_like_an ^id_like_to ^we_need_a ^we_need_an ^we_need_to_add
		^i_would_like_to ^leave_a ^warn ^notify ^escape ^sanitize ^group ^order ^round ^raise ^cache ^batch ^bundle
		^cover ^label ^link ^number ^say ^think`},
	{directs, `^use ^keep ^prefer ^favor ^favour ^stick ^follow ^treat ^assume ^stay ^limit ^restrict ^preserve
		^maintain ^match ^respect ^default_to ^always ^only ^be ^ask_me ^ask_before ^ask_first ^check_with ^wait_for_my
		^wait_until ^reply_in ^respond_in ^answer_in ^talk_to_me ^speak ^call_me ^address_me ^target ^indent ^cap ^aim
		^err ^rely ^spell ^ensure_all ^ensure_every ^make_sure_all ^make_sure_every* ^make_sure_no ^make_sure_nothing
		^lets_keep ^lets_always ^work_in ^work_on_the_branch ^leave ^warn_me ^tell_me_when ^tell_me_before
		^let_me_know_before ^go_easy in_plain_english ^push_back ^less_comment* ^fewer ^go_slow ^make_sure_it_still
		^make_sure_we ^make_sure_that_all ^ensure_that ^remember_to ^stop_and_ask ^confirm_with ^get_my ^make_sure_each
		^make_sure_any* ^feel_free_to`},
	{forbids, `^dont ^do_not ^never ^avoid ^refrain ^under_no_circumstances ^no_more ^try_not ^not_to ^lets_not
		^lets_avoid ^lets_never ^nothing_gets ^nothing_goes ^be_careful_not ^careful_not ^make_sure_not ^stay_away
		^steer_clear ^hands_off ^without_using ^without_adding ^without_breaking ^you_cant ^you_cannot ^you_may_not
		^you_shouldnt ^you_should_not ^didnt ^under_no ^on_no_account ^at_no_point`},
	{obliges, `must mustnt has_to have_to got_to_be not_allowed isnt_allowed arent_allowed never_allowed is_allowed
		are_allowed forbidden prohibited banned mandatory is_required are_required non_negotiable no_exceptions
		not_permitted a_no_go no_no$ not_an_option may_not may_only should_always should_never should_only needs_to_stay
		need_to_stay needs_to_remain should_stay should_remain cant_use cannot_use cant_change cannot_change cant_add
		cant_break cant_afford cant_upgrade allowed_to hard_requirement hard_limit not_acceptable unacceptable
		the_rule_is our_policy company_policy house_style by_convention convention_is ^you_can ^you_may ^you_should
		^you_need_to ^feel_free_to_use needs_to_work needs_to_run needs_to_support is_read_only are_read_only
		should_be_no must_not cant_have cant_contain cant_exceed cant_be_changed can_only can_never needs_to_be_able
		is_a_must not_supposed_to arent_supposed_to isnt_supposed_to important_that essential_that crucial_that
		critical_that vital_that insist insists mandates forbids prohibits not_ok not_okay is_permitted are_permitted
		cant_go cant_ship cant_depend cant_rely cant_store cant_send cant_leave cannot_exceed cannot_contain cannot_go
		cannot_be_changed`},
	{advises, `should shouldnt needs_to need_to needs need ought_to supposed_to requires require is_fine are_fine`},
	{prefers, `i_prefer we_prefer id_prefer id_rather i_would_rather i_would_prefer wed_rather i_dont_want
		we_dont_want i_do_not_want i_never_want i_always_want i_want_all i_want_every* i_want_no i_like_my i_like_to
		not_a_fan_of i_expect my_preference is_preferred are_preferred i_only_want i_cant_stand i_dislike id_appreciate
		i_hate i_dont_like_it_when i_dont_like_when i_love_when i_like_it_when doesnt_want prefers i_need_it_to
		we_need_it_to i_dont_need we_dont_need the_better$`},
	{hedges, `maybe perhaps might probably possibly idk not_sure unsure i_wonder wondering i_guess i_suspect seems seem
		seemed looks_like sounds_like feels_like feel_like apparently could_be we_could thinking_about thinking_of
		considering what_if someday at_some_point one_day eventually havent_decided not_decided undecided torn leaning
		toying tempted would_be_nice would_be_cool i_think i_thought i_bet i_wish hopefully curious must_have_been
		must_be_something must_be_a must_be_some must_be_the must_be_missing has_to_be_something dont_know no_idea
		debating i_doubt ^could ^may_be`},
	{condition, `^if ^when ^whenever ^before ^after ^unless ^once ^while ^until ^every_time ^any_time ^anytime
		^each_time`},
	{lasting, `from_now_on going_forward in_future in_the_future from_here_on moving_forward henceforth at_all_times
		ever_again future_sessions every_session all_my_projects as_a_rule permanently`},
	{habitual | forever, `always never ever`},
	{habitual, `whenever every_time each_time any_time anytime before_you before_committing before_pushing
		before_merging before_every before_each before_any after_every after_each after_any when_you if_you unless
		without_asking by_default in_this_repo in_this_project in_this_codebase around_here when_in_doubt if_in_doubt
		if_unsure if_something if_anything if_youre when_youre when_writing when_adding as_you_go all_new every_new
		any_new every_commit ^if_a ^if_an ^if_any ^when_a ^when_an before_anything before_doing before_running
		before_making before_deleting after_you for_every for_any`},
	{generic, `all every each any anything everything nothing nobody none everyone everywhere throughout anywhere`},
	{limits, `only at_most at_least no_more_than max maximum minimum under below capped limit limited exclusively
		nothing_else strictly or_less or_fewer`},
	{taskBound, `for_now today this_pr this_task this_ticket this_change this_branch this_session this_sprint this_time
		this_round this_pass this_one right_now yet for_the_moment for_the_time_being tonight this_release
		this_iteration`},
	{contrasts, `instead rather_than and_not`},
	{decides, `decided we_chose i_chose ive_chosen weve_chosen settled_on we_agreed agreed_on agreed_to we_picked
		i_picked opted going_with go_with went_with well_use ill_use we_will_use lets_use lets_stick sticking_with
		staying_with were_keeping were_dropping were_switching were_moving were_migrating were_going_to were_not_going
		were_staying we_are_going_to we_are_switching we_are_moving we_are_keeping we_are_dropping were_gonna well_keep
		well_stick well_stay we_wont decision_is decision_made final_decision ^decision$ is_final is_settled its_settled
		thats_settled signed_off the_plan_is locked_in made_up_my_mind made_the_call ruled_out committed_to wins$ won$
		the_winner landed_on lets_go_for standardizing standardising standardized_on standardised_on ^lets_do_option
		^well_do ^well_ship ^well_store approved ended_up_picking ended_up_choosing ended_up_going ended_up_with
		final_answer thats_that thats_final ^not_doing were_doing were_not_doing were_building ^option is_going_to_be
		are_going_to_be is_the_way is_the_plan ^decision* is_deliberate is_intentional on_purpose by_design we_voted
		the_call_is ^lets_stay ^lets_settle ^lets_standardi* is_the_one we_will_just we_will_keep we_will_stick
		we_will_stay we_will_go we_will_store we_will_ship we_will_build we_will_host we_will_support going_to_take
		going_to_use going_to_go gonna_use gonna_go ill_take ill_go ^lets_call ^lets_name lets_just_use lets_just_go
		i_want_the we_want_the is_dead$ is_overkill were_calling calling_it chose voted my_choice our_choice my_decision
		our_decision we_switched we_moved we_migrated we_dropped we_adopted weve_switched weve_moved weve_dropped
		weve_adopted good_enough will_do$`},
	{scopes, `out_of_scope in_scope the_scope scope_is off_limits fair_game dont_touch do_not_touch not_touch
		not_touching without_touching without_changing without_modifying alone$ alone_for as_is as_it_is as_they_are
		untouched ^ignore ^skip can_ignore can_skip ^focus focus_on focusing_on ^concentrate only_touch only_change
		only_edit only_modify not_part_of isnt_part_of not_our_problem arent_our_problem isnt_our_problem
		not_your_problem not_your_concern separate_pr another_pr later_pr follow_up_pr different_pr separate_ticket
		another_ticket own_pr own_ticket can_wait for_later comes_later dont_worry_about dont_bother no_need_to
		dont_need_to dont_have_to ^forget_about ^hold_off ^stay_out ^stay_in ^stay_inside ^stay_within only_care
		dont_care_about only_interested nothing_else nothing_more this_pr_is this_task_is this_ticket_is is_just_the
		is_only_about someone_elses someone_else_is ^stop_after ^stop_at ^stop_once ^exclude ^just_the ^only_the
		all_i_need all_i_want not_in_this ill_handle ill_do_the ill_take_care ill_deal can_also_touch can_touch
		free_to_change free_to_touch also_covers ^leave_out ^park ^defer somebody_elses i_only_need we_only_need
		i_just_need_the were_only we_are_only im_only are_yours is_yours not_yours isnt_included arent_included
		not_included arent_needed isnt_needed not_needed not_necessary not_a_priority not_a_concern at_this_stage
		next_sprint phase_two phase_2 separately$ another_team for_this_one the_goal_is is_off_the_table nothing_outside
		only_job only_task ^limit_yourself we_will_deal we_will_handle we_will_worry we_will_get_to we_will_come_back
		for_another_day be_deleted_later be_done_later doesnt_matter_here dont_matter doesnt_matter_for is_next_week
		comes_next is_a_separate are_a_separate is_separate can_stay can_remain being_handled included_too also_included
		^no_refactor* ^everything_except ^everything_but`},
	{corrects, `i_said i_meant i_told_you told_you i_asked_for i_asked_you i_didnt_ask i_didnt_say i_didnt_mean
		not_what_i you_keep youre_still you_are_still you_misunderstood you_misread youre_confusing youve_got_it
		you_got_it_wrong you_mixed youre_mixing you_assumed youre_assuming thats_wrong that_is_wrong thats_incorrect
		thats_not_how thats_not_the thats_not_right thats_not_true thats_the_wrong thats_the_old ^scratch ^disregard
		^forget_what ^forget_the ^ignore_what ^ignore_my i_was_wrong i_misspoke take_that_back take_back changed_my_mind
		change_of_plan* on_second_thought* after_all$ no_longer_applies ^its_not_a ^its_not_the ^it_isnt_a ^thats_not_a
		^that_isnt ^not_that ^not_the backwards$ other_way_around other_way_round you_forgot you_were_supposed
		you_shouldnt_have youre_editing youre_looking_at youre_using already_ruled i_lied typo_in_my earlier_i
		had_it_wrong got_it_wrong got_that_wrong gave_you_the_wrong in_the_wrong used_the_wrong ^wrong_file
		^wrong_branch ^wrong_one ^wrong_dir* ^wrong_folder ^wrong_way time_youve time_you_have should_have_said i_mixed
		i_mistyped mixed_up ^wrong_repo never_wanted never_asked didnt_want you_removed you_deleted you_changed
		you_dropped you_ignored you_missed you_skipped you_added you_used you_put was_renamed got_renamed its_called
		its_spelled its_spelt`},
	{states, `lives live_in live_under resides sits_in sits_behind sit_behind runs_on run_on runs_in runs_at
		runs_every runs_behind running_on hosted located stored deployed_to deployed_on deploys_to is_called are_called
		is_named stands_for means refers_to belongs belong owns owned_by maintains maintained_by is_on are_on
		is_still_on are_still_on is_at is_in are_in is_under uses depends_on consists contains supports listens
		points_to points_at talks_to comes_from come_from go_in goes_in go_under goes_under go_through goes_through
		go_to goes_to go_into written_in built_on built_with based_on based_in generated is_due are_due due_on due_by
		deadline starts_on ends_on expires handles serves holds pinned deprecated frozen shared_with managed_by
		handled_by my_name_is im_on im_using i_use i_work i_run im_a im_the im_new_to has_about has_around has_roughly
		allows accepts expects doesnt_support doesnt_have has_no have_no mirrors were_on we_are_on were_still_on
		were_using we_are_using were_running were_a we_have weve_got we_run we_deploy we_host i_mean we_mean we_call
		there_are_about there_are_around there_are_roughly stays stay remains speaks speak requires reviews
		is_responsible in_charge is_out_until are_mostly is_our are_our is_my our_only is_set_to is_limited is_capped
		comes_with ships_with connects_to reads_from writes_to is_for_a is_for_our is_for_my is_a_tool every_night
		every_day every_week every_morning every_hour a_day per_day per_second per_month a_month switched_off shut_down
		goes_live end_of_life due_next due_this due_tomorrow i_teach i_manage i_maintain i_own turned_off_on`},
	{copula, `is are isnt arent has its thats theyre`},
	{named, `monday tuesday wednesday thursday friday saturday sunday january february march april june july august
		september october november december utc two three four five six ten twelve hundred thousand million nightly
		weekly daily monthly postgres postgresql mysql sqlite redis kafka mongo mongodb aws gcp azure docker kubernetes
		k8s linux windows macos mac ubuntu debian node python java rust typescript react vue django rails npm pnpm yarn
		github gitlab jira terraform nginx prod production staging main master develop monorepo customers users clients
		team branch port url database db repo repository version bucket region domain host hostname cluster timezone
		currency budget release launch demo freeze audit ci api schema provider vendor company product license licence
		quota ids rows app site service pipeline`},
	{ours, `our ours my we us`},
	{deictic, `^it ^its ^this ^that ^thats ^these ^those ^they ^theyre ^there ^theres ^here ^heres ^something ^you
		^youre ^your ^which ^same ^both use_it use_that use_this keep_it$ keep_that$ keep_both`},
	{anaphor, `^it ^its ^that ^they ^those them it$ those$ there$ it_alone that_alone ^which`},
	{speaker, `^i ^im ^ive ^ill ^id ^me ^gotta ^brb`},
	{past, `was wasnt were$ did didnt had yesterday ago last_week last_night last_time last_year this_morning earlier
		used_to got went came saw ran took made broke said told spent forgot found wrote sent gave thought once been
		just_now back_in is_up is_done is_fine is_ready is_running is_merged is_back is_gone are_done are_fine are_in$
		is_in$ left$ almost so_far again$ now$ is_out just_got at_the_moment lately`},
	{trouble, `fail* crash* error* broke* breaks breaking bug bugs buggy hang hangs hanging freezes stuck throw*
		threw timeout* times_out timing_out timed_out wrong weird strange odd flaky slow slower leak* missing undefined
		nan null empty blank exception* panic* segfault* not_working doesnt_work dont_work isnt_working doesnt_load wont
		doesnt_show doesnt_seem nothing_happens does_nothing keeps stopped disappear* flicker* overlap* regress* garbled
		duplicate* twice returns returning shows showing getting red down$ off$ is_off forever randomly sometimes
		intermittent* suddenly anymore 404 500 502 503 403 401 404s 500s never_gets never_fires never_called
		never_finishes never_returns never_loads complain* cut_off even_though no_matter too_long too_big too_small dies
		spins stale mess problem a_problem an_issue on_my_machine failures blurry misaligned for_some_reason no_reason
		locked stretched squashed clipped truncated cropped misplaced invisible unresponsive laggy sluggish corrupt*
		incorrect invalid denied refused rejected unreachable unavailable glitch* jumps lags stalls takes_like
		takes_ages not_showing not_loading not_updating isnt_showing isnt_loading doesnt_update doesnt_start
		doesnt_compile doesnt_build doesnt_match dont_match cant_log cant_find cant_connect cant_click cant_see
		out_of_memory blows_up upside_down never_get never_receive* never_arrive* never_shows`},
	{chat, `thanks thank great nice cool awesome amazing perfect love lovely beautiful brilliant excellent good better
		worse funny interesting annoying ugly confusing tired coffee lunch dinner bed weekend lol haha lmao wow sorry
		hate cheers morning fun crazy insane ridiculous happy glad works_now working_now passes_now green makes_sense
		youre_right were_right fair_enough boring exciting hard$ easy cat dog kid kids weather huh ugh yay phew omg
		nightmare`},
	{reports, `says said wrote writes saying told_me tells_me claims reads reported according_to suggested suggests
		replied commented asked asks recommends say$ state$ states$ write$ read$ sent$ posted$ shared$ forwarded$
		docs_say`},
	{artefact, `error errors output log logs trace traceback message email ticket comment comments readme snippet issue
		this$ got$ get$ getting$ feedback review response from_the from_slack from_a`},
	{style, `spelling indentation indent indents tabs spaces quotes semicolons snake_case camelcase pascalcase
		kebab_case lowercase conventional_commits squash per throughout everywhere docstrings type_hints metric_units
		line_length imperative`},
	{embedsQuestion, `why whether how what where which if_it if_the if_we if_there saying that_says so_that so_it`},
	{ruleList, `rule rules constraint constraints convention conventions guidelines requirements restrictions policy
		policies preferences standards non_negotiables donts limits keep_in_mind to_remember remember$ reminders
		guardrails`},
	{factList, `context background facts notes setup environment stack to_know should_know details few_things
		couple_of_things couple_things`},
	{assents, `yes y ya yea go go_ahead go_on go_for_it do_it do_that do_both continue proceed carry_on keep_going
		sounds_good looks_good look_good good fine thats_fine that_works works_for_me agreed correct exactly done got_it
		makes_sense ship_it try_again retry awesome cheers ty lot much very the_first the_second the_third the_last one
		option both all_good lets_go lets_do_it lets_do_that nice_work good_job great_job well_done no_problem
		no_worries never_mind nvm approved understood noted thats_it thats_right excellent resume second third or number
		with_that`},
	{idiom, `never_mind nevermind no_worries no_problem no_rush no_hurry no_pressure no_clue no_luck no_dice no_way
		no_thanks no_wonder no_offense no_big_deal no_joke no_kidding never_said_that never_seen never_heard never_knew
		never_thought never_used never_had never_been never_understood dont_worry$ dont_ask$ dont_get_it dont_get_why
		dont_understand dont_see dont_think dont_remember dont_care$ dont_mind$ as_always always_forget always_wondered
		have_to_say have_to_admit must_say must_admit have_to_go have_to_run be_right_back be_honest$ leave_it$
		you_can_see you_can_tell should_work should_do_it should_be_fine should_be_easy should_be_quick good_to_go
		keep_it_up keep_up stay_tuned not_bad not_yet not_really if_you_can$ if_you_could$ if_you_want when_you_get_a
		when_you_have_a when_youre_done when_you_can if_you_dont_mind if_you_have_time wrong_window wrong_chat wrong_tab
		wrong_terminal dont_worry_about_it dont_worry_about_that dont_apologi* dont_apologize dont_apologise dont_be
		dont_sweat dont_panic dont_have_time doesnt_matter either_is_fine that_must_be it_must_be this_must_be
		should_be_able be_quick never_saw never_got never_did before_you_start before_we_start before_you_begin
		no_thats_fine no_its_fine no_thats_ok dont_stop$ dont_wait follow_the_stack follow_up always_the when_you_finish
		when_you_are_done always_nice always_good always_fun`},
}}
