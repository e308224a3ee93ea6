-- The best k concepts for one reading of a phrase, each by its best term, with a confidence and flags.
create or replace function _termvec_rank(
    model stored_model, phrase _termvec_phrase_row, k integer, allowed int4multirange
)
returns _candidate_row[]
language plpgsql stable as $$
declare
    same_words constant double precision := 0.9999;
    parameters jsonb := model.parameters;
    ranking vector := parameters ->> 'ranking';
    -- Weights for the features, then for the lead over the best other concept, then a constant.
    calibration vector := parameters ->> 'calibration';
    near _candidate_row[] := _termvec_near(model, phrase, allowed);
    distant _candidate_row;
    term _termvec_evidence_row;
    best _termvec_evidence_row[] := '{}';
    concepts integer[] := '{}';
    lead real;
    flags text[];
    confidence double precision := 1;
    ranked _candidate_row[] := '{}';
begin
    for term in
        select * from _termvec_evidence(model, phrase, near) e
        -- The phrase's very words beat any more general concept, and two concepts that have them meet as a tie.
        order by e.score > same_words and e.marks = phrase.marks desc, e.features <#> ranking, e.concept_id, e.term_id
    loop
        continue when term.concept_id = any (concepts);
        best := best || term;
        concepts := concepts || term.concept_id;
        exit when cardinality(concepts) > k;
    end loop;

    for place in 1 .. least(k, cardinality(best)) loop
        term := best[place];
        flags := _termvec_flags(phrase, term);
        if place = 1 and abs(best[2].score - term.score) < 1e-6 then
            flags := flags || '{shared_name}';
        end if;
        lead := least(
            (best[case place when 1 then 2 else 1 end].features - term.features) <#> ranking,
            (parameters -> 'longest_lead')::real);
        confidence := least(confidence, 1 / (1 + exp((term.features || array[lead, 1]::vector) <#> calibration)));
        if place = 1 and flags = '{}' and term.score > same_words then  -- Nearly as good as the name itself.
            confidence := greatest(confidence, 0.95 * (parameters -> 'exact_accuracy')::double precision);
        end if;
        ranked := ranked || (term.concept_id, term.term_id, term.score, confidence, 'review', flags)::_candidate_row;
    end loop;

    -- Terms too far behind to be compared still fill the list, which saves searching again.
    foreach distant in array near loop
        exit when cardinality(ranked) >= k;
        continue when distant.concept_id = any (concepts);
        ranked := ranked || distant;
        concepts := concepts || distant.concept_id;
    end loop;
    return ranked;
end
$$;
