//nolint:misspell // The words are Spanish.
package capture

const spanishSigns = `reglas el la los las es y que de en no un una por para con del al lo se nunca siempre usa uses esta este esto pero
	hay estamos usamos solo sin ahora puedes como muy ya nada favor son debe tiene vamos todo todos nuestro toques a me`

var spanish = grammar{refine: refineSpanish, lists: []wordList{
	{filler, `ok vale bueno y pero pues ah oye hola gracias tambien ademas ahora luego entonces asi_que perfecto`},
	{softens, `por_favor porfa`},
	{sequel, `^ahora ^luego ^despues`},
	{notes, `por_cierto ojo ten_en_cuenta para_que_sepas para_que_lo_sepas recuerda_que nota$ importante$ como_contexto`},
	{objects, `no$ en_realidad espera perdon correccion`},
	{denies, `^no$`},
	{polite, `puedes podrias quiero_que necesito_que`},
	{joins, `y asi_que`},
	{breaks, `pero porque sin_tocar`},
	{asks, `^por_que ^cual ^cuales ^donde ^quien ^cuanto* ^que_es ^que_hace ^que_significa ^que_opinas ^sabes`},
	{orders, `^anade ^agrega ^arregla ^corrige ^crea ^haz ^escribe ^ejecuta ^corre ^revisa ^mira ^explica* ^muestra*
		^cambia ^borra ^elimina ^quita ^busca ^actualiza ^implementa ^renombra ^mueve ^dime ^dame ^pon ^prueba ^genera
		^refactoriza ^sube ^lanza ^ayuda*`},
	{directs, `^usa ^utiliza ^manten* ^responde* ^contesta* ^sigue_el ^sigue_las ^siempre ^solo ^pregunta* ^respeta
		^habla* ^usar ^avisa* en_ingles en_espanol`},
	{forbids, `^nunca ^jamas ^evita ^nada_de ^deja_de ^prohibido ^sin ^ni_se_te`},
	{obliges, `debe deben debes tiene_que tienen_que tienes_que prohibido obligatorio no_se_puede no_se_permite
		no_podemos no_puedes permitid*`},
	{advises, `deberia* hay_que`},
	{prefers, `prefiero preferimos preferiria no_quiero no_queremos no_me_gusta*`},
	{hedges, `quiza quizas tal_vez a_lo_mejor igual no_se$ no_se_si no_se_por creo_que parece podriamos algun_dia
		pensando ni_idea`},
	{condition, `^si ^cuando ^antes_de ^despues_de ^cada_vez`},
	{lasting, `a_partir_de_ahora de_ahora_en_adelante en_adelante en_el_futuro desde_ahora`},
	{habitual | forever, `siempre nunca jamas`},
	{habitual, `cada_vez antes_de_cada antes_de_hacer en_este_proyecto en_este_repo`},
	{generic, `todo todos todas cada cualquier`},
	{limits, `solo solamente unicamente maximo minimo`},
	{taskBound, `por_ahora de_momento hoy este_pr esta_tarea este_ticket todavia`},
	{contrasts, `en_vez_de en_lugar_de sino`},
	{decides, `decidido decidimos decidi elegimos elegido acordamos nos_quedamos vamos_con vamos_a_usar usaremos optamos
		iremos`},
	{scopes, `no_toques sin_tocar no_se_toca* fuera_de_alcance fuera_del_alcance ^ignora ^centrate ^concentrate
		^enfocate ^limitate ^olvidate no_entra no_es_parte no_forma_parte otro_pr para_despues para_luego como_esta
		en_paz no_hace_falta no_te_preocupes_por lo_toques la_toques los_toques las_toques`},
	{corrects, `te_dije ya_te me_referia quise_decir queria_decir me_equivoque te_equivocas te_equivocaste ^olvida
		eso_no_es esta_mal$ ^no_es incorrecto`},
	{states, `esta_en estan_en vive corre_en se_llama se_llaman significa usa utiliza van_en va_en fecha_limite plazo
		entrega tenemos alojad* pertenece`},
	{copula, `es son esta estan tiene van`},
	{named, `lunes martes miercoles jueves viernes enero febrero marzo abril mayo junio julio agosto septiembre octubre
		noviembre diciembre produccion staging cliente* ingles espanol base_de_datos servidor puerto version rama tabla
		repo`},
	{ours, `nuestr* mi mis`},
	{custom, `usamos utilizamos trabajamos escribimos hacemos desplegamos seguimos`},
	{deictic, `^esto ^eso ^esta ^es ^hay`},
	{speaker, `^yo ^estoy ^tengo ^me ^voy ^he`},
	{past, `ayer fue era estaba semana_pasada anoche hice`},
	{trouble, `falla* error* roto rompe cuelga no_funciona lento lenta raro vacio vacia devuelve no_carga se_cae bug
		sale peta aparece muestra en_blanco tarda`},
	{chat, `gracias genial perfecto bien buen* jaja* cafe`},
	{reports, `dice dijo escribio segun pone`},
	{artefact, `error mensaje salida log correo esto$`},
	{embedsQuestion, `por_que como donde`},
	{ruleList, `regla reglas normas convenciones restricciones`},
	{factList, `contexto`},
	{assents, `de_acuerdo muchas_gracias esta_bien me_parece_bien muy_bien venga`},
	{idiom, `no_pasa_nada no_te_preocupes$ no_hay_problema no_hay_prisa sin_prisa como_siempre nunca_he nunca_habia
		no_entiendo no_importa sin_embargo`},
}}

func refineSpanish(c *clause) {
	// The negative imperative is "no" and a subjunctive in -es or -as, or an infinitive.
	verb := c.word(1)
	if listed("me lo la le los las te", verb) {
		verb = c.word(2)
	}
	if c.word(0) == "no" && len(verb) > 3 && hasAnySuffix(verb, "es", "as", "ar", "er", "ir") && !listed("estas tienes sabes", verb) {
		c.cues |= forbids
	}
	markFragment(c)
}
