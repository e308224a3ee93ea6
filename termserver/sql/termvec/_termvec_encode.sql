-- Reads a phrase's tokens and sums its words' vectors.
create or replace function _termvec_encode(model stored_model, tokens text[])
returns _termvec_phrase_row
language plpgsql stable parallel safe as $$
declare
    most_words constant integer := 60;
    reading _termvec_reading_row := _termvec_read(tokens, (
        select jsonb_object_agg(c.wording, c.cue)
        from termvec_cue c
        where c.release_id = model.release_id and c.model_id = model.id and c.first_word = any (tokens)));
    phrase _termvec_phrase_row := ('{}', reading.marks, null, '{}', reading.negated, '{}', '{}');
    typed record;
    guess record;
    point vector;
    stands_for text[];
    sketches bit(256)[];
    total_weight double precision := 0;
begin
    for typed in
        select r.word, r.place::integer, v.embedding, k.concepts
        from unnest(reading.words[:most_words]) with ordinality as r (word, place)
        left join word_vector v on v.release_id = model.release_id and v.model_id = model.id and v.word = r.word
        left join termvec_word k on k.release_id = model.release_id and k.model_id = model.id and k.word = r.word
        order by r.place
    loop
        point := typed.embedding;
        stands_for := null;
        sketches := '{}';
        -- In a large terminology many a short slip is some rare name's word.
        if typed.concepts is null or (typed.concepts in (1, 2) and length(typed.word) between 3 and 6) then
            guess := _termvec_guess(model, typed.word, point);
            point := guess.embedding;
            stands_for := guess.stands_for;
            if typed.concepts is null then  -- A guess may help to find a term, but a real word explains no other.
                sketches := guess.sketches;
            end if;
        end if;
        if point is not null then
            if reading.emphases[typed.place] <> 1 then
                point := _termvec_scaled(point, reading.emphases[typed.place]);
            end if;
            phrase.embedding := coalesce(phrase.embedding + point, point);
            sketches := sketches || binary_quantize(point)::bit(256);
            phrase.sketches := phrase.sketches || sketches;
            phrase.sketch_places := phrase.sketch_places || array_fill(typed.place, array[cardinality(sketches)]);
        end if;
        phrase.shares := phrase.shares || coalesce(vector_norm(point), 1);
        total_weight := total_weight + phrase.shares[typed.place];
        phrase.words := phrase.words || (
            typed.word, typed.concepts is not null, stands_for, reading.emphases[typed.place] < 1
        )::_termvec_word_row;
    end loop;

    for place in 1 .. cardinality(phrase.shares) loop
        phrase.shares[place] := phrase.shares[place] / total_weight;
    end loop;
    if cardinality(reading.words) > most_words then  -- The rest stands as one word that nothing explains.
        phrase.words := phrase.words || ('…', false, null, false)::_termvec_word_row;
        phrase.shares := phrase.shares || 0::double precision;
    end if;
    phrase.embedding := l2_normalize(phrase.embedding);
    return phrase;
end
$$;
